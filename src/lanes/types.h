/* The types that every instruction set shares, once it has defined wide_float. */
#ifndef WIDE_TYPES_H
#define WIDE_TYPES_H

typedef wide_float wide_words;

typedef struct wide_vec {
    wide_float x, y;
} wide_vec;

typedef struct wide_rows {
    wide_float field[4];
} wide_rows;

ESPY_INLINE const void *wide_row(const void *base, size_t stride, const uint32_t *indices, int shift, int lane)
{
    return (const char *)base + stride * (indices[lane] >> shift);
}

#endif
