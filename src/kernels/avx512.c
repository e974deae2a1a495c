/* The vector code on sixteen lanes, used if the processor turns out to have AVX-512. MSVC needs no pragma for that. */
#include "kernels/shared.h"
#include "kernels/x86.h"

#ifdef ESPY_HAS_AVX
/* For these versions of Clang, 512-bit vectors are a feature of their own, which Zig switches off. */
#if defined(__clang__) && __clang_major__ >= 18 && __clang_major__ <= 21
#pragma clang attribute push(__attribute__((target("avx512f,avx512dq,evex512,avx2,fma,bmi,bmi2,popcnt"))),             \
                             apply_to = function)
#elif defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx512f,avx512dq,avx2,fma,bmi,bmi2,popcnt"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx512f,avx512dq,avx2,fma,bmi,bmi2,popcnt")
#endif

#include "lanes/avx512.h"

#include "kernels/all.wide.h"

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

void espy_use_avx512(espy_kernels *kernels) { wide_use_kernels(kernels, ESPY_SIMD_AVX512); }
#endif
