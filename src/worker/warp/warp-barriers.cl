// Warp calls through local memory and barriers. They are right only where the whole work-group
// reaches each call, so a case runs this way only after the inspector has seen that it does.
#define WARP_BEGIN local ulong gq_posts[1024]
#define GQ_OVERLOAD static __attribute__((overloadable))

static uint gq_item(void)
{
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
           get_local_id(0);
}

static uint warp_lane(void)
{
    return gq_item() % 32;
}

static uint warp_active(void)
{
    const uint size = get_local_size(0) * get_local_size(1) * get_local_size(2);
    return 0xffffffffu >> (32 - min(size - gq_item() / 32 * 32, 32u));
}

// The lanes of `mask` that posted `wanted`.
static uint gq_lanes_with(local ulong *posts, uint mask, ulong posted, ulong wanted)
{
    posts[gq_item()] = posted;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint lanes = 0;
    for (uint lane = 0; lane < 32; lane++)
        lanes |= (uint)(posts[gq_item() / 32 * 32 + lane] == wanted) << lane;
    barrier(CLK_LOCAL_MEM_FENCE);
    return lanes & mask & warp_active();
}

// A `source` outside the warp means the caller itself.
static ulong gq_fetch(local ulong *posts, ulong posted, uint source)
{
    posts[gq_item()] = posted;
    barrier(CLK_LOCAL_MEM_FENCE);
    const ulong fetched = posts[source < 32 ? gq_item() / 32 * 32 + source : gq_item()];
    barrier(CLK_LOCAL_MEM_FENCE);
    return fetched;
}

#define GQ_CALLS(T, BITS)                                                                          \
    GQ_OVERLOAD uint gq_match(local ulong *posts, uint mask, T value)                              \
    {                                                                                              \
        return gq_lanes_with(posts, mask, as_##BITS(value), as_##BITS(value));                     \
    }                                                                                              \
    GQ_OVERLOAD T gq_shuffle(local ulong *posts, uint mask, T value, uint source)                  \
    {                                                                                              \
        return as_##T((BITS)gq_fetch(posts, as_##BITS(value), source));                            \
    }
GQ_CALLS(int, uint)
GQ_CALLS(uint, uint)
GQ_CALLS(float, uint)
GQ_CALLS(long, ulong)
GQ_CALLS(ulong, ulong)
#ifdef cl_khr_fp64
GQ_CALLS(double, ulong)
#endif

#define warp_ballot(mask, p) gq_lanes_with(gq_posts, mask, (int)(p) != 0, 1)
#define warp_any(mask, p) (warp_ballot(mask, p) != 0)
#define warp_all(mask, p) (warp_ballot(mask, !(int)(p)) == 0)
#define warp_match(mask, v) gq_match(gq_posts, mask, v)
#define warp_shuffle(mask, v, lane) gq_shuffle(gq_posts, mask, v, (uint)(lane) % 32)
#define warp_shuffle_up(mask, v, d) gq_shuffle(gq_posts, mask, v, warp_lane() - (uint)(d) % 32)
#define warp_shuffle_down(mask, v, d) gq_shuffle(gq_posts, mask, v, warp_lane() + (uint)(d) % 32)
#define warp_shuffle_xor(mask, v, b) gq_shuffle(gq_posts, mask, v, warp_lane() ^ (uint)(b) % 32)
#define warp_sync(mask) ((void)(mask), barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE))
