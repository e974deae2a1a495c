/* Makes GCC take MSVC's branches, and run them. It is included before each source, so that the system's headers are
 * read while GCC still goes by its own name. */
#pragma once

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __aarch64__
#include <arm_neon.h>
#define _M_ARM64 1
#define __prefetch __builtin_prefetch
#else
#include <cpuid.h>
#include <immintrin.h>
#define _M_X64 100
#endif

#define _MSC_VER 1930
#define __forceinline inline __attribute__((always_inline))

static inline unsigned char _BitScanForward64(unsigned long *index, uint64_t bits)
{
    *index = (unsigned long)__builtin_ctzll(bits);
    return bits != 0;
}

#undef __GNUC__
#undef __SSE2__
#undef __aarch64__
#undef __x86_64__
