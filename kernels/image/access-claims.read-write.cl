kernel void double_in_place(read_write image2d_t picture)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(picture, at, 2.0f * read_imagef(picture, at));
}
