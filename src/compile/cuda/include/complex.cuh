// <cuComplex.h>. It is not precompiled, so its own names avoid those of a source's macros.
#pragma once

// clang-format off
#define GQ_COMPLEX(Name, T, f)                                                                     \
    typedef T##2 Name;                                                                             \
    GQ_BOTH Name make_##Name(T _re, T _im) { return {_re, _im}; }                                  \
    GQ_BOTH T cuCreal##f(Name _a) { return _a.x; }                                                 \
    GQ_BOTH T cuCimag##f(Name _a) { return _a.y; }                                                 \
    GQ_BOTH T cuCabs##f(Name _a) { return hypot(_a.x, _a.y); }                                     \
    GQ_BOTH Name cuConj##f(Name _a) { return {_a.x, -_a.y}; }                                      \
    GQ_BOTH Name cuCadd##f(Name _a, Name _b) { return {_a.x + _b.x, _a.y + _b.y}; }                \
    GQ_BOTH Name cuCsub##f(Name _a, Name _b) { return {_a.x - _b.x, _a.y - _b.y}; }                \
    GQ_BOTH Name cuCmul##f(Name _a, Name _b)                                                       \
    {                                                                                              \
        return {_a.x * _b.x - _a.y * _b.y, _a.x * _b.y + _a.y * _b.x};                             \
    }                                                                                              \
    GQ_BOTH Name cuCfma##f(Name _a, Name _b, Name _c) { return cuCadd##f(cuCmul##f(_a, _b), _c); } \
    GQ_BOTH Name cuCdiv##f(Name _a, Name _b)                                                       \
    {                                                                                              \
        const T _size = cuCabs##f(_b);                                                             \
        const Name _turned = cuCmul##f(_a, {_b.x / _size, -_b.y / _size});                         \
        return {_turned.x / _size, _turned.y / _size};                                             \
    }
GQ_COMPLEX(cuFloatComplex, float, f)
GQ_COMPLEX(cuDoubleComplex, double, )
typedef cuFloatComplex cuComplex;
GQ_BOTH cuComplex make_cuComplex(float _re, float _im) { return {_re, _im}; }
// clang-format on
