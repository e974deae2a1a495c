/* The vector code on four lanes, in the instruction set that every processor of the target's kind has. */
#include "kernels/shared.h"

/* Emscripten defines __SSE2__ too, without always having the header. ARM64EC defines _M_X64 too. */
#if defined(__wasm__)
#if defined(__wasm_simd128__) && __clang_major__ >= 14
#include "lanes/wasm.h"
#define WIDE_SIMD ESPY_SIMD_WASM
#endif
#elif defined(__aarch64__) || defined(_M_ARM64) || defined(_M_ARM64EC)
#include <arm_neon.h>

#include "lanes/neon.h"
#define WIDE_SIMD ESPY_SIMD_NEON
#elif defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#include <emmintrin.h>

#include "lanes/sse2.h"
#define WIDE_SIMD ESPY_SIMD_SSE2
#endif

#ifdef WIDE_SIMD
#include "kernels/all.wide.h"

bool espy_use_baseline(espy_kernels *kernels)
{
    wide_use_kernels(kernels, WIDE_SIMD);
    return true;
}
#else
bool espy_use_baseline(espy_kernels *kernels)
{
    (void)kernels;
    return false;
}
#endif
