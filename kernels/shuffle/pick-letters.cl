kernel void pick(global const uchar8 *word, global const uchar8 *mask,
                 global uchar8 *out)
{
    out[0] = shuffle(word[0], mask[0]);
}
