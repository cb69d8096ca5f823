// Warp calls on NVIDIA's cards: the hardware's own instructions (compute capability 7.0 or later).
#define WARP_BEGIN (void)0
#define GQ_CALL static inline __attribute__((always_inline))
#define GQ_OVERLOAD GQ_CALL __attribute__((overloadable))

GQ_CALL uint warp_lane(void)
{
    uint lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}

GQ_CALL uint warp_active(void)
{
    uint lanes;
    asm volatile("activemask.b32 %0;" : "=r"(lanes));
    return lanes;
}

GQ_CALL uint warp_ballot(uint mask, int predicate)
{
    uint votes;
    asm volatile("{ .reg .pred p; setp.ne.s32 p, %2, 0; vote.sync.ballot.b32 %0, p, %1; }"
                 : "=r"(votes)
                 : "r"(mask), "r"(predicate));
    return votes & mask;
}

GQ_CALL int warp_any(uint mask, int predicate)
{
    return warp_ballot(mask, predicate) != 0;
}

GQ_CALL int warp_all(uint mask, int predicate)
{
    return warp_ballot(mask, !predicate) == 0;
}

GQ_CALL void warp_sync(uint mask)
{
    asm volatile("bar.warp.sync %0;" : : "r"(mask) : "memory");
}

#define GQ_MATCH(T, BITS, WIDTH, REGISTER)                                                         \
    GQ_OVERLOAD uint warp_match(uint mask, T value)                                                \
    {                                                                                              \
        uint lanes;                                                                                \
        asm volatile("match.any.sync." WIDTH " %0, %1, %2;"                                        \
                     : "=r"(lanes)                                                                 \
                     : REGISTER(as_##BITS(value)), "r"(mask));                                     \
        return lanes;                                                                              \
    }
GQ_MATCH(int, uint, "b32", "r")
GQ_MATCH(uint, uint, "b32", "r")
GQ_MATCH(float, uint, "b32", "r")
GQ_MATCH(long, ulong, "b64", "l")
GQ_MATCH(ulong, ulong, "b64", "l")
GQ_MATCH(double, ulong, "b64", "l")

#define GQ_NARROW(NAME, T)                                                                         \
    GQ_OVERLOAD T NAME(uint mask, T value, uint which)                                             \
    {                                                                                              \
        return as_##T(NAME(mask, as_uint(value), which));                                          \
    }
#define GQ_WIDE(NAME, T)                                                                           \
    GQ_OVERLOAD T NAME(uint mask, T value, uint which)                                             \
    {                                                                                              \
        const uint low = NAME(mask, as_uint2(value).x, which);                                     \
        return as_##T((uint2)(low, NAME(mask, as_uint2(value).y, which)));                         \
    }
#define GQ_SHUFFLE(NAME, MODE, LAST_LANE)                                                          \
    GQ_OVERLOAD uint NAME(uint mask, uint value, uint which)                                       \
    {                                                                                              \
        uint result;                                                                               \
        asm volatile("shfl.sync." MODE ".b32 %0, %1, %2, " LAST_LANE ", %3;"                       \
                     : "=r"(result)                                                                \
                     : "r"(value), "r"(which), "r"(mask));                                         \
        return result;                                                                             \
    }                                                                                              \
    GQ_NARROW(NAME, int)                                                                           \
    GQ_NARROW(NAME, float)                                                                         \
    GQ_WIDE(NAME, long)                                                                            \
    GQ_WIDE(NAME, ulong)                                                                           \
    GQ_WIDE(NAME, double)
GQ_SHUFFLE(warp_shuffle, "idx", "31")
GQ_SHUFFLE(warp_shuffle_up, "up", "0")
GQ_SHUFFLE(warp_shuffle_down, "down", "31")
GQ_SHUFFLE(warp_shuffle_xor, "bfly", "31")
