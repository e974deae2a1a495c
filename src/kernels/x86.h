/* ESPY_HAS_AVX says whether this build has kernels for AVX2 and AVX-512. If so, these are their intrinsics. */
#ifndef ESPY_KERNELS_X86_H
#define ESPY_KERNELS_X86_H

#include "base/bits.h"

/* GCC for Windows does not align the stack for AVX. */
#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC) &&                                                \
    (defined(_MSC_VER) || defined(__clang__) || (defined(__GNUC__) && !defined(_WIN32)))
#define ESPY_HAS_AVX

#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#endif
#include <immintrin.h>

/* clang-cl's immintrin.h leaves out the sets that the whole build does not enable. They must come in this order. */
#if defined(__clang__) && defined(_MSC_VER)
/* clang-format off */
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <fmaintrin.h>
#include <avx512fintrin.h>
#include <avx512dqintrin.h>
/* clang-format on */
#endif
#endif

#endif
