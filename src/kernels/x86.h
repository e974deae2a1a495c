/* Asking an x86-64 processor what it can run. ESPY_HAS_AVX says whether the compiler can make use of the answer. */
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

typedef struct espy_cpuid {
    uint32_t a, b, c, d;
} espy_cpuid;

static inline espy_cpuid espy_ask_processor(uint32_t leaf)
{
#ifdef _MSC_VER
    int words[4];
    __cpuidex(words, (int)leaf, 0);
    return (espy_cpuid){(uint32_t)words[0], (uint32_t)words[1], (uint32_t)words[2], (uint32_t)words[3]};
#else
    espy_cpuid answer;
    __cpuid_count(leaf, 0, answer.a, answer.b, answer.c, answer.d);
    return answer;
#endif
}

/* The registers that the operating system saves. */
static inline uint32_t espy_saved_registers(void)
{
#if defined(_MSC_VER) && !defined(__clang__)
    return (uint32_t)_xgetbv(0);
#else
    uint32_t low;
    uint32_t high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#endif
}

static inline bool espy_has_all(uint32_t word, uint32_t bits) { return (word & bits) == bits; }

static inline bool espy_runs_avx2(void)
{
    enum { FMA = 1 << 12, POPCNT = 1 << 23, OSXSAVE = 1 << 27, AVX = 1 << 28 };
    enum { BMI = 1 << 3, AVX2 = 1 << 5, BMI2 = 1 << 8, YMM_REGISTERS = 0x06 };
    return espy_ask_processor(0).a >= 7 && espy_has_all(espy_ask_processor(1).c, FMA | POPCNT | OSXSAVE | AVX) &&
           espy_has_all(espy_ask_processor(7).b, BMI | AVX2 | BMI2) &&
           espy_has_all(espy_saved_registers(), YMM_REGISTERS);
}

/* VBMI2 is not used. It tells apart the first processors with AVX-512, which slow the whole core down to run it. */
static inline bool espy_runs_avx512(void)
{
    enum { FOUNDATION = 1 << 16, DQ = 1 << 17, VBMI2 = 1 << 6, ZMM_REGISTERS = 0xE6 };
    if (!espy_runs_avx2()) return false;
    espy_cpuid extended = espy_ask_processor(7);
    return espy_has_all(extended.b, FOUNDATION | DQ) && espy_has_all(extended.c, VBMI2) &&
           espy_has_all(espy_saved_registers(), ZMM_REGISTERS);
}
#endif

#endif
