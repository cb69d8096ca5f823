// Warp calls under the inspector. They have no bodies: inspector/warps.c carries them out.
#define WARP_BEGIN (void)0

uint warp_lane(void);
uint warp_active(void);
uint warp_ballot(uint mask, int predicate);
int warp_any(uint mask, int predicate);
int warp_all(uint mask, int predicate);
void warp_sync(uint mask);

#define GQ_CALLS(T)                                                                                \
    uint __attribute__((overloadable)) warp_match(uint mask, T value);                             \
    T __attribute__((overloadable)) warp_shuffle(uint mask, T value, uint lane);                   \
    T __attribute__((overloadable)) warp_shuffle_up(uint mask, T value, uint delta);               \
    T __attribute__((overloadable)) warp_shuffle_down(uint mask, T value, uint delta);             \
    T __attribute__((overloadable)) warp_shuffle_xor(uint mask, T value, uint bits);
GQ_CALLS(int)
GQ_CALLS(uint)
GQ_CALLS(float)
GQ_CALLS(long)
GQ_CALLS(ulong)
GQ_CALLS(double)
