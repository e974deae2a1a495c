/* One cut of a sort-tile-recursive packing (Leutenegger, Lopez and Edgington, 1997), by counting sort.
 *
 * A range of points is cut across its longer side into slabs of equal count, as many as make its tiles square. Each
 * slab is then cut in the same way, by its own box. An even crowd takes two cuts: into rows, and each row into tiles.
 *
 * Cutting by count needs no bounds and no cell size. The points are sorted only into bins, a few to a slab, and a cut
 * may fall anywhere in a bin that is light. A heavy one is not cut through: it becomes a range of its own. A range with
 * an empty stretch as long as a slab, as between islands or before an outlier, is cut at such gaps instead.
 *
 * The order affects speed and never an answer, so a range may be left unsorted at any point. */
#ifndef WIDE_TILING_H
#define WIDE_TILING_H

#include "broadphase/tiling.h"
#include "lanes/boxes.h"

enum { WIDE_BINS_PER_SLAB = 8, WIDE_MOST_BINS = 1 << 20, WIDE_MOST_SLABS = 64 };

/* Adding this to a float from 0 to a million rounds it to a whole number, and leaves that in the low bits. */
#define WIDE_WHOLE 0x1p23F

typedef struct wide_binning {
    int axis;
    float low, scale;
    uint32_t count;
} wide_binning;

static espy_box wide_range_box(const espy_tiling *tiling, espy_tile_range range)
{
    const float *x = tiling->x[range.side];
    const float *y = tiling->y[range.side];
    wide_box box = wide_no_box();
    uint32_t i = range.first;
    for (; i + WIDE_LANES <= range.end; i += WIDE_LANES) {
        wide_vec points = wide_vec_load(x + i, y + i);
        box = wide_box_union(box, (wide_box){points, points});
    }
    for (; i < range.end; i++) box = wide_box_union(box, wide_box_all((espy_box){{x[i], y[i]}, {x[i], y[i]}}));
    return wide_box_of_lanes(box);
}

ESPY_INLINE wide_words wide_bins_of(wide_binning binning, wide_float coordinates)
{
    wide_float bins = wide_plus(wide_scale(wide_plus(coordinates, -binning.low), binning.scale), WIDE_WHOLE);
    return wide_xor(bins, wide_all(WIDE_WHOLE));
}

ESPY_INLINE uint32_t wide_bin_of(wide_binning binning, float coordinate)
{
    uint32_t bins[WIDE_LANES];
    wide_store(bins, wide_bins_of(binning, wide_all(coordinate)));
    return bins[0];
}

typedef struct wide_histogram {
    uint32_t heaviest;
    bool has_gap;
} wide_histogram;

/* Sorts a range into bins on the other side, and leaves the end of each bin in its counter. */
static wide_histogram wide_sort_into_bins(const espy_tiling *tiling, espy_tile_range range, wide_binning binning)
{
    const float *x = tiling->x[range.side];
    const float *y = tiling->y[range.side];
    const uint32_t *items = tiling->items[range.side];
    const float *coordinates = binning.axis ? y : x;
    uint32_t *bins = tiling->bins;
    uint32_t *counters = tiling->counters + range.first;

    uint32_t done = range.first;
    for (; done + WIDE_LANES <= range.end; done += WIDE_LANES)
        wide_store(bins + done, wide_bins_of(binning, wide_load(coordinates + done)));
    for (; done < range.end; done++) bins[done] = wide_bin_of(binning, coordinates[done]);
    memset(counters, 0, binning.count * sizeof *counters);
    for (uint32_t i = range.first; i < range.end; i++) counters[bins[i]]++;

    uint32_t heaviest = 0;
    uint32_t filled_end = 0;
    bool has_gap = false;
    uint32_t start = range.first;
    for (uint32_t bin = 0; bin < binning.count; bin++) {
        uint32_t weight = counters[bin];
        counters[bin] = start;
        start += weight;
        heaviest = espy_most(heaviest, weight);
        has_gap |= bin - filled_end >= WIDE_BINS_PER_SLAB;
        filled_end = weight ? bin + 1 : filled_end;
    }

    float *sorted_x = tiling->x[!range.side];
    float *sorted_y = tiling->y[!range.side];
    uint32_t *sorted_items = tiling->items[!range.side];
    for (uint32_t i = range.first; i < range.end; i++) {
        uint32_t to = counters[bins[i]]++;
        sorted_x[to] = x[i];
        sorted_y[to] = y[i];
        sorted_items[to] = items[i];
    }
    return (wide_histogram){heaviest, has_gap};
}

static void wide_end_range(const espy_tiling *tiling, espy_tile_range range)
{
    if (range.side == 0) return;
    size_t size = (range.end - range.first) * sizeof(float);
    memcpy(tiling->x[0] + range.first, tiling->x[1] + range.first, size);
    memcpy(tiling->y[0] + range.first, tiling->y[1] + range.first, size);
    memcpy(tiling->items[0] + range.first, tiling->items[1] + range.first, size);
}

ESPY_INLINE uint32_t wide_tiles_in(espy_tile_range range)
{
    return range.first < range.end ? (range.end - 1) / ESPY_FANOUT - range.first / ESPY_FANOUT + 1 : 0;
}

static void wide_push_range(const espy_tiling *tiling, espy_tile_range range, espy_tile_stack *stack)
{
    if (wide_tiles_in(range) > 1 && stack->count < ESPY_MOST_RANGES)
        stack->ranges[stack->count++] = range;
    else
        wide_end_range(tiling, range);
}

/* With k slabs, a tile is length / k long and breadth * k / tiles broad. Those are equal when a slab has the root of
 * tiles * breadth / length. A slab of under two tiles is not worth another cut. */
ESPY_INLINE uint32_t wide_tiles_per_slab(uint32_t tiles, float length, float breadth)
{
    uint32_t ideal = (uint32_t)(sqrtf((float)tiles * espy_minf(breadth / length, (float)tiles)) + 0.3F);
    if (ideal < 2) return 1;
    return espy_least(espy_most(ideal, tiles / WIDE_MOST_SLABS + 1), (tiles + 1) / 2);
}

/* Pushes the slabs of a range that has been sorted into bins. */
static void wide_push_slabs(const espy_tiling *tiling, espy_tile_range range, wide_binning binning, uint32_t slab,
                            espy_tile_stack *stack)
{
    const float *coordinates = binning.axis ? tiling->y[range.side] : tiling->x[range.side];
    const uint32_t *bin_ends = tiling->counters + range.first;
    uint32_t first = range.first;
    for (uint32_t cut = first / ESPY_FANOUT * ESPY_FANOUT + slab; cut < range.end; cut += slab) {
        if (cut <= first) continue;
        uint32_t bin = wide_bin_of(binning, coordinates[cut]);
        uint32_t bin_start = bin ? bin_ends[bin - 1] : range.first;
        bool is_heavy = bin_ends[bin] - bin_start > slab;
        wide_push_range(tiling, (espy_tile_range){first, is_heavy ? bin_start : cut, range.side}, stack);
        if (is_heavy) wide_push_range(tiling, (espy_tile_range){bin_start, bin_ends[bin], range.side}, stack);
        first = is_heavy ? bin_ends[bin] : cut;
    }
    wide_push_range(tiling, (espy_tile_range){first, range.end, range.side}, stack);
}

/* Pushes the clumps of a range that has been sorted into bins. */
static void wide_push_clumps(const espy_tiling *tiling, espy_tile_range range, wide_binning binning,
                             espy_tile_stack *stack)
{
    const uint32_t *bin_ends = tiling->counters + range.first;
    uint32_t first = range.first;
    for (uint32_t bin = WIDE_BINS_PER_SLAB; bin < binning.count; bin++) {
        if (bin_ends[bin] != bin_ends[bin - WIDE_BINS_PER_SLAB] || bin_ends[bin] == first) continue;
        wide_push_range(tiling, (espy_tile_range){first, bin_ends[bin], range.side}, stack);
        first = bin_ends[bin];
    }
    wide_push_range(tiling, (espy_tile_range){first, range.end, range.side}, stack);
}

/* The first and the last bin each get a point, so every range that this pushes is smaller. */
static void wide_cut_range(const espy_tiling *tiling, espy_tile_range range, espy_tile_stack *stack)
{
    uint32_t tiles = wide_tiles_in(range);
    espy_box box = tiles > 1 ? wide_range_box(tiling, range) : (espy_box){{0, 0}, {0, 0}};
    float width = box.max.x - box.min.x;
    float height = box.max.y - box.min.y;
    if (espy_maxf(width, height) < 1e-20F) {
        wide_end_range(tiling, range);
        return;
    }

    int axis = height / tiling->tallness > width;
    float length = axis ? height / tiling->tallness : width;
    float breadth = axis ? width : height / tiling->tallness;
    uint32_t slab = ESPY_FANOUT * wide_tiles_per_slab(tiles, length, breadth);
    uint32_t slabs = tiles * ESPY_FANOUT / slab + 1;
    uint32_t bins = espy_least(espy_least(slabs * WIDE_BINS_PER_SLAB, WIDE_MOST_BINS), range.end - range.first);
    wide_binning binning = {axis, axis ? box.min.y : box.min.x, (float)(bins - 1) / (axis ? height : width), bins};
    wide_histogram histogram = wide_sort_into_bins(tiling, range, binning);
    range.side = !range.side;

    if (slab == ESPY_FANOUT && histogram.heaviest <= slab)
        wide_end_range(tiling, range);
    else if (histogram.has_gap)
        wide_push_clumps(tiling, range, binning, stack);
    else
        wide_push_slabs(tiling, range, binning, slab, stack);
}

#endif
