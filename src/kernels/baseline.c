/* The vector code on four lanes, in the instruction set that every processor of the target's kind has. */
#include "kernels/shared.h"

/* Emscripten defines __SSE2__ too, without always having the header. ARM64EC defines _M_X64 too. */
#if defined(__wasm__)
/* Emscripten ships Clang from between releases, so a version number does not say which builtins it has. */
#if defined(__wasm_simd128__) && __has_builtin(__builtin_wasm_shuffle_i8x16) &&                                        \
    __has_builtin(__builtin_wasm_swizzle_i8x16) && __has_builtin(__builtin_wasm_sqrt_f32x4) &&                         \
    __has_builtin(__builtin_wasm_pmin_f32x4) && __has_builtin(__builtin_wasm_pmax_f32x4) &&                            \
    __has_builtin(__builtin_wasm_pmin_f64x2) && __has_builtin(__builtin_wasm_bitmask_i32x4) &&                         \
    __has_builtin(__builtin_wasm_bitmask_i64x2)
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

void espy_use_baseline(espy_kernels *kernels) { wide_use_kernels(kernels, WIDE_SIMD); }
#else
void espy_use_baseline(espy_kernels *kernels) { (void)kernels; }
#endif
