/* The vector code on four lanes, in the instruction set that every processor of the target's kind has. */
#include "base/lanesets.h"
#include "geometry/sweep.h"
#include "world.h"

#if defined(__EMSCRIPTEN__)
/* Unity's Web build defines __SSE2__, and has neither its header nor WebAssembly's. */
#elif defined(__GNUC__) && defined(__SSE2__)
#include <emmintrin.h>
#define WIDE_SIMD ESPY_SIMD_SSE2
#elif defined(__GNUC__) && defined(__aarch64__)
#include <arm_neon.h>
#define WIDE_SIMD ESPY_SIMD_NEON
#elif defined(__GNUC__) && defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define WIDE_SIMD ESPY_SIMD_WASM
#endif

#ifdef WIDE_SIMD
#define WIDE_LANES 4
#include "wide/table.h"

const espy_kernels *espy_native_kernels(void) { return &wide_kernels; }
#else
const espy_kernels *espy_native_kernels(void) { return NULL; }
#endif
