/* Keeps a game's floating-point flags from changing Espy's answers, in any build. It comes before all other code.
 * A flag is undone where the compiler allows that. Failing that the build stops, and failing that
 * strict_math_holds is false. */
#ifndef ESPY_STRICT_MATH_H
#define ESPY_STRICT_MATH_H

/* GCC accepts a pragma against these, but goes on to mistake NaN for a finite number. */
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Fast math would change Espy's answers: compile Espy with -fno-fast-math -ffp-contract=off"
#endif

#if defined(__clang__)
#pragma clang fp contract(off)
#elif defined(__GNUC__)
/* This also stops link-time optimisation from inlining Espy into a function that has other flags. */
#pragma GCC optimize("fp-contract=off", "no-unsafe-math-optimizations", "no-associative-math", "no-reciprocal-math")
#pragma GCC optimize("signed-zeros")
#if defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__) || defined(__ARM_FEATURE_COMPLEX)
/* GCC's vectoriser fuses a rotation's multiplies and adds even with contraction off. */
#pragma GCC optimize("no-tree-vectorize")
#endif
#elif defined(_MSC_VER)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#else
#pragma STDC FP_CONTRACT OFF
#endif

#include <float.h>
#include <math.h>
#include <stdbool.h>

#if FLT_EVAL_METHOD == 2
#error "The x87 unit rounds differently from every other: compile Espy with -msse2 -mfpmath=sse"
#endif

_Static_assert(sizeof 0.1 == sizeof(double), "Compile Espy without -fsingle-precision-constant");

#if defined(__GNUC__) && defined(__linux__)
/* Espy never reads errno. Saying so keeps a square root one instruction in a build without -fno-math-errno. */
double sqrt(double) __attribute__((const)); /* NOLINT(readability-redundant-declaration) */
float sqrtf(float) __attribute__((const));  /* NOLINT(readability-redundant-declaration) */
#endif

/* Was this code compiled to compute every operation as written? Clang sets no macro for -ffp-contract=fast or for the
 * separate parts of fast math, and its pragmas do not undo them all, so only running the code can tell. */
static inline bool strict_math_holds(void)
{
    static const volatile double above_one = 1 + 0x1p-30;
    static const volatile double below_one = 1 - 0x1p-30;
    static const volatile double five = 5;
    static const volatile double minus_zero = -0.0;
    /* Not static: some C libraries' NAN and INFINITY are not constants. */
    const volatile double not_a_number = NAN;
    const volatile double infinity = INFINITY;
    bool fused = above_one * below_one - 1 != 0;         /* the product is 1 - 2^-60, which rounds to 1 */
    bool reordered = (above_one + 0x1p53) - 0x1p53 != 2; /* doubles there are 2 apart */
    bool inverted = five / 3 != 5.0 / 3;
    bool unsigned_zero = signbit(minus_zero + 0.0);
    return !fused && !reordered && !inverted && !unsigned_zero && isnan(not_a_number) && isinf(infinity);
}

#endif
