/* Intrinsics as MSVC has them: a vector is a union, so no operator, subscript or cast applies to it.
 * It is compiled against, and never linked. */
#pragma once

#include <stdint.h>

#define VECTOR(name, size)                                                                                             \
    typedef union {                                                                                                    \
        _Alignas(size) char bytes[size];                                                                               \
    } name /* NOLINT(bugprone-macro-parentheses) */

#ifdef _M_ARM64
VECTOR(__n64, 8);
VECTOR(__n128, 16);
typedef float float32_t;
typedef double float64_t;
typedef __n64 float32x2_t, uint32x2_t;
typedef __n128 float32x4_t, float64x2_t, int32x4_t, uint8x16_t, uint32x4_t, uint64x2_t;
typedef struct {
    float32x4_t val[2];
} float32x4x2_t;

void __prefetch(const void *address);
#else
VECTOR(__m128, 16);
VECTOR(__m128d, 16);
VECTOR(__m128i, 16);
VECTOR(__m256, 32);
VECTOR(__m256d, 32);
VECTOR(__m256i, 32);
VECTOR(__m512, 64);
VECTOR(__m512d, 64);
VECTOR(__m512i, 64);
typedef uint8_t __mmask8;
typedef uint16_t __mmask16;
enum { _MM_HINT_T0 = 1, _CMP_LT_OQ = 0x11, _CMP_LE_OQ = 0x12 };

__mmask16 _kand_mask16(__mmask16 a, __mmask16 b);
__mmask16 _kandn_mask16(__mmask16 a, __mmask16 b);
__mmask16 _kor_mask16(__mmask16 a, __mmask16 b);
void _mm_prefetch(const char *address, int hint);
void __cpuidex(int words[4], int leaf, int subleaf);
uint64_t _xgetbv(unsigned index);
#endif

unsigned char _BitScanForward64(unsigned long *index, uint64_t bits);

/* The prototypes of the rest, which msvc.sh has GCC list. */
#include <prototypes.h>
