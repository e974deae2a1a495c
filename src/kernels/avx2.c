/* The vector code on eight lanes, used if the processor turns out to have AVX2. MSVC needs no pragma for that. */
#include "kernels/shared.h"
#include "kernels/x86.h"

#ifdef ESPY_HAS_AVX
#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,fma,bmi,bmi2,popcnt"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2,fma,bmi,bmi2,popcnt")
#endif

#include "lanes/avx2.h"

#include "kernels/all.wide.h"

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

void espy_use_avx2(espy_kernels *kernels) { wide_use_kernels(kernels, ESPY_SIMD_AVX2); }
#endif
