/* A quick look at each visit before the full test. When moves are short, most leaves have no unit near enough to a
 * sensor's outline to have crossed it, and the end of the step alone shows that. It is for the plain forms, with no
 * walls. */
#ifndef WIDE_SIFT_H
#define WIDE_SIFT_H

#include "wide/descend.h"
#include "wide/pairs.h"

/* On eight lanes, the full test of a range costs no more than this one and its share of second looks. */
#define WIDE_SIFTS(form) ((form) == WIDE_CONES || (!(form) && WIDE_LANES < 8))

/* How near to each sensor's outline a unit must end, to have met it on the way. */
typedef struct wide_bands {
    float width[WIDE_BATCH];     /* in squared distance from the rim or, for cones, in distance from an edge */
    float rim_scale[WIDE_BATCH]; /* for cones: from the first of those to the second */
} wide_bands;

/* For units that have at most this radius, and move at most this far. */
ESPY_INLINE void wide_measure_bands(wide_bands *bands, const wide_batch *batch, float radius, float travel, int form)
{
    WIDE_EACH_SENSOR_PART (part, batch) {
        wide_float y_scale = wide_load(batch->y_scale + part), outer = wide_load(batch->range + part) + radius;
        wide_vec own = wide_sub(wide_column_load(&batch->to, part), wide_column_load(&batch->from, part));
        own.y *= y_scale;
        wide_float shift = wide_sqrt(wide_dot(own, own)) + travel * wide_max(y_scale, wide_all(1));
        shift += 2 * WIDE_PAD * (outer + shift);
        wide_float rim = shift * (2 * outer + shift), width = rim;
        if (form & WIDE_CONES) {
            width = shift + wide_load(batch->turn + part) * (outer + shift);
            wide_store(bands->rim_scale + part, width / rim);
        }
        wide_store(bands->width + part, width);
    }
}

/* Has every bit set if each unit of a leaf is surely outside for the whole step, or surely inside. */
ESPY_INLINE uint8_t wide_clear_of_outline(const wide_batch *batch, const wide_bands *bands, uint32_t index,
                                          const espy_leaf *leaf, int form)
{
    wide_float least = {0};
    WIDE_EACH_PART (part) {
        wide_place end = wide_offset_at(batch, index, leaf, part, 1, form).place;
        wide_float radius = wide_load(leaf->radius + part);
        wide_float past_rim = end.most_square - wide_square(radius + batch->range[index]);
        wide_float outside = past_rim, inside = 0 - past_rim;
        if (form & WIDE_CONES) {
            wide_float past_edges = wide_max(end.left, end.right);
            past_rim *= bands->rim_scale[index];
            outside = wide_max(past_rim, past_edges - radius), inside = 0 - wide_max(past_rim, past_edges);
        }
        least = part ? wide_min(least, wide_max(outside, inside)) : wide_max(outside, inside);
    }
    return (uint8_t)(wide_bits(least > bands->width[index]) | ~WIDE_ALL_LANES);
}

/* Keeps the visits that need the full test, and returns how many. */
ESPY_INLINE size_t wide_sift(const wide_batch *batch, const wide_bands *bands, const espy_leaf *const *leaves,
                             wide_visit_list *list, size_t count, int form)
{
    uint8_t clear[WIDE_MAX_VISITS + 64];
    for (size_t i = 0; i < count; i++)
        clear[i] = wide_clear_of_outline(batch, bands, list->sensor[i], leaves[list->leaf[i]], form);
    memset(clear + count, 0xFF, 64);
    size_t kept = 0;
    for (size_t first = 0; first < count; first += 64)
        for (uint64_t rest = ~espy_full_bytes(clear + first); rest; kept++) {
            size_t visit = first + espy_pop_bit(&rest);
            list->sensor[kept] = list->sensor[visit], list->leaf[kept] = list->leaf[visit];
        }
    return kept;
}

#endif
