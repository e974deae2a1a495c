/* Up to 64 neighbouring sensors, field by field, that search a tree together. A set of them is 64 bits. */
#ifndef WIDE_BATCH_H
#define WIDE_BATCH_H

#include "wide/boxes.h"

enum { WIDE_BATCH = 64 };

typedef struct wide_vec_column {
    float x[WIDE_BATCH], y[WIDE_BATCH];
} wide_vec_column;

/* The boxes and layers that the sensors search. */
typedef struct wide_nets {
    wide_vec_column min, max;
    uint32_t layers[WIDE_BATCH];
    espy_box all;
    uint32_t all_layers, common_layers; /* those that any net has, and those that every net has */
} wide_nets;

typedef struct wide_batch {
    wide_nets nets;
    wide_vec_column from, to, path_min, path_max;
    float range[WIDE_BATCH], aspect[WIDE_BATCH], y_scale[WIDE_BATCH], hole[WIDE_BATCH], margin[WIDE_BATCH];
    float cos_half[WIDE_BATCH], sin_half[WIDE_BATCH];
    wide_vec_column facing;        /* at time 1, on the ground */
    wide_vec_column outward[2][2]; /* the normals of a cone's left and right edges, at time 0 and 1 */
    float turn[WIDE_BATCH];        /* at least the angle that it turns through, in radians */
    float bow_by_reach[WIDE_BATCH], bow_by_spread[WIDE_BATCH]; /* how far that bends a unit's path */
    uint32_t sensor[WIDE_BATCH + ESPY_WIDTH], kind[WIDE_BATCH + ESPY_WIDTH], carrier[WIDE_BATCH + ESPY_WIDTH];
    uint32_t blocked_by[WIDE_BATCH];
    uint32_t count;
    float tallest; /* aspect */
    uint64_t all, cones;
    uint64_t plain;   /* with no hole or margin, and a cone no wider than 180 degrees */
    uint64_t stirred; /* it moves or turns */
    uint64_t jumped;  /* its old pose proves nothing */
    uint64_t fast;    /* its path is long for its range, so its box is mostly empty */
    uint64_t broad;   /* its range spans many leaves */
} wide_batch;

/* Loops over the vectors in a batch. */
#define WIDE_EACH_SENSOR_PART(part, batch) for (uint32_t part = 0; (part) < (batch)->count; (part) += WIDE_LANES)

ESPY_INLINE wide_vec wide_column_load(const wide_vec_column *column, uint32_t part)
{
    return (wide_vec){wide_load(column->x + part), wide_load(column->y + part)};
}

ESPY_INLINE espy_vec2 wide_column_at(const wide_vec_column *column, uint32_t index)
{
    return (espy_vec2){column->x[index], column->y[index]};
}

ESPY_INLINE wide_vec wide_column_all(const wide_vec_column *column, uint32_t index)
{
    return wide_vec_all(wide_column_at(column, index));
}

ESPY_INLINE void wide_column_store(wide_vec_column *column, uint32_t part, wide_vec lanes)
{
    wide_store(column->x + part, lanes.x), wide_store(column->y + part, lanes.y);
}

ESPY_INLINE wide_box wide_net_boxes(const wide_nets *nets, uint32_t part)
{
    return (wide_box){wide_column_load(&nets->min, part), wide_column_load(&nets->max, part)};
}

ESPY_INLINE wide_box wide_net_box(const wide_nets *nets, uint32_t index)
{
    return (wide_box){wide_column_all(&nets->min, index), wide_column_all(&nets->max, index)};
}

ESPY_INLINE uint64_t wide_set(wide_mask mask, uint32_t part) { return (uint64_t)wide_bits(mask) << part; }

ESPY_INLINE wide_mask wide_lanes_in(uint64_t set, uint32_t part)
{
    static const uint32_t bits[] = {1, 2, 4, 8, 16, 32, 64, 128};
    return (wide_all_words((uint32_t)(set >> part)) & wide_load_words(bits)) != 0;
}

/* Fills in the union of the nets that have layers. */
static void wide_close_nets(wide_nets *nets, const wide_batch *batch)
{
    wide_box all = wide_no_box();
    wide_mask layers = {0}, common = ~layers;
    WIDE_EACH_SENSOR_PART (part, batch) {
        all =
            wide_box_union(all, wide_box_unless(wide_load_words(nets->layers + part) == 0, wide_net_boxes(nets, part)));
        layers |= wide_load_words(nets->layers + part), common &= wide_load_words(nets->layers + part);
    }
    uint32_t lanes[2][WIDE_LANES];
    wide_store_words(lanes[0], layers), wide_store_words(lanes[1], common);
    nets->all = wide_box_of_lanes(all), nets->all_layers = 0, nets->common_layers = ESPY_ALL_LAYERS;
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++)
        nets->all_layers |= lanes[0][lane], nets->common_layers &= lanes[1][lane];
}

ESPY_INLINE wide_vec wide_ground_facing(wide_float x, wide_float y, wide_float y_scale)
{
    wide_vec facing = {x, y * y_scale};
    wide_float scale = 1 / wide_sqrt(wide_dot(facing, facing));
    return (wide_vec){facing.x * scale, facing.y * scale};
}

/* The turns that snap, out of those that may. They are decided exactly, as the judge decides them. */
static uint64_t wide_snapping(const wide_batch *batch, const espy_world *world, uint64_t large)
{
    uint64_t snapping = 0;
    while (large) {
        uint32_t index = espy_pop_bit(&large);
        const espy_kind *kind = &world->sensors.kinds.all.at[batch->kind[index]];
        espy_path turn = world->units.turns.at[batch->carrier[index]];
        bool started = world->sensors.links.at[batch->sensor[index]].state & ESPY_SENSOR_STARTED;
        snapping |=
            (uint64_t)(started || espy_turn_snaps(espy_ground_facing(&kind->sector, turn.from),
                                                  espy_ground_facing(&kind->sector, turn.to), kind->sweep_limit))
            << index;
    }
    return snapping;
}

ESPY_INLINE void wide_store_edges(wide_batch *batch, uint32_t part, int time, wide_vec facing)
{
    wide_float cos_half = wide_load(batch->cos_half + part), sin_half = wide_load(batch->sin_half + part);
    wide_vec across = {-facing.y * cos_half, facing.x * cos_half}, along = {facing.x * sin_half, facing.y * sin_half};
    wide_column_store(&batch->outward[time][0], part, wide_sub(across, along));
    wide_column_store(&batch->outward[time][1], part, wide_sub((wide_vec){-across.x, -across.y}, along));
}

static void wide_load_turns(wide_batch *batch, const espy_world *world)
{
    WIDE_EACH_SENSOR_PART (part, batch) {
        wide_four turn = wide_gather(world->units.turns.at, sizeof(espy_path), batch->carrier + part);
        wide_float y_scale = wide_load(batch->y_scale + part), limit = wide_load(batch->turn + part);
        wide_vec from = wide_ground_facing(turn.a, turn.b, y_scale), to = wide_ground_facing(turn.c, turn.d, y_scale);
        wide_vec chord = wide_sub(to, from), middle = {from.x + to.x, from.y + to.y};
        wide_float chord_square = wide_dot(chord, chord), chord_length = wide_sqrt(chord_square);
        wide_float angle = chord_length * (1 + 0.15F * chord_square);

        uint64_t turning = wide_set((turn.a != turn.c) | (turn.b != turn.d), part) & batch->cones;
        wide_mask small = chord_length + WIDE_PAD < limit * (wide_sqrt(wide_dot(middle, middle)) - WIDE_PAD);
        uint64_t large = turning & (~wide_set(small, part) | batch->jumped);
        if (large) {
            uint64_t snapping = wide_snapping(batch, world, large);
            wide_mask snaps = wide_lanes_in(snapping, part);
            from = wide_vec_select(snaps, to, from);
            angle = wide_select(snaps, wide_all(0), angle);
            batch->jumped |= snapping;
        }
        batch->stirred |= turning;

        /* The bound is that of geometry/sweep.c: so much by distance, and so much by travel. Travel is at most
         * spread / c + c / 2 for any c, where the spread of squared distances is one that the test has at hand. Here c
         * is a quarter of the range. */
        wide_float by_distance = angle * angle * 0.125F, by_travel = by_distance + angle * 0.25F + WIDE_PAD;
        wide_store(batch->turn + part, angle);
        wide_store(batch->bow_by_reach + part, by_distance + by_travel * 0.125F + WIDE_PAD);
        wide_store(batch->bow_by_spread + part, by_travel * 4 / wide_load(batch->range + part));
        wide_column_store(&batch->facing, part, to);
        wide_store_edges(batch, part, 0, from), wide_store_edges(batch, part, 1, to);
    }
}

/* How far a cone reaches along an axis, in ranges, given its facing along and across that axis. */
ESPY_INLINE wide_float wide_cone_extent(const wide_batch *batch, uint32_t part, wide_float along, wide_float across)
{
    wide_float cos_half = wide_load(batch->cos_half + part), sin_half = wide_load(batch->sin_half + part);
    wide_float tip = wide_not_negative(wide_mul_add(along, cos_half, wide_abs(across) * sin_half));
    return wide_min(wide_select(along >= cos_half, wide_all(1), tip + wide_load(batch->turn + part)), wide_all(1));
}

static void wide_cast_nets(wide_batch *batch)
{
    WIDE_EACH_SENSOR_PART (part, batch) {
        wide_float range = wide_load(batch->range + part), aspect = wide_load(batch->aspect + part);
        wide_float margin = wide_load(batch->margin + part), pad = margin + WIDE_PAD * (range + margin);
        wide_box extent = {{range, range}, {range, range}};
        if (batch->cones) {
            wide_vec facing = wide_column_load(&batch->facing, part);
            extent.min.x *= wide_cone_extent(batch, part, -facing.x, facing.y);
            extent.min.y *= wide_cone_extent(batch, part, -facing.y, facing.x);
            extent.max.x *= wide_cone_extent(batch, part, facing.x, facing.y);
            extent.max.y *= wide_cone_extent(batch, part, facing.y, facing.x);
            /* The judge's straight pieces of a turn may stray by a thousandth of the range. */
            pad += wide_min(wide_load(batch->turn + part), wide_all(1e-3F)) * range;
        }
        wide_box path = wide_box_around(wide_column_load(&batch->from, part), wide_column_load(&batch->to, part));
        wide_column_store(&batch->nets.min, part,
                          (wide_vec){path.min.x - (extent.min.x + pad), path.min.y - (extent.min.y + pad) * aspect});
        wide_column_store(&batch->nets.max, part,
                          (wide_vec){path.max.x + (extent.max.x + pad), path.max.y + (extent.max.y + pad) * aspect});
        wide_column_store(&batch->path_min, part, path.min), wide_column_store(&batch->path_max, part, path.max);
        wide_vec travel = wide_sub(path.max, path.min);
        batch->stirred |= wide_set(travel.x + travel.y > 0, part);
        batch->fast |= wide_set(wide_min(travel.x, travel.y) > 2 * range, part);
    }
    wide_close_nets(&batch->nets, batch);
}

/* Loads the `count` sensors that `sensor`, `kind`, `carrier` and `jumped` describe. */
static void wide_load_batch(wide_batch *batch, const espy_world *world)
{
    const espy_kind *kinds = world->sensors.kinds.all.at;
    for (uint32_t i = batch->count; i % WIDE_LANES; i++)
        batch->kind[i] = batch->kind[0], batch->carrier[i] = batch->carrier[0];

    uint64_t broad = 0, cones = 0, narrow = 0, plain = 0;
    wide_float tallest = wide_all(0);
    WIDE_EACH_SENSOR_PART (part, batch) {
        wide_four path = wide_gather(world->units.paths.at, sizeof(espy_path), batch->carrier + part);
        wide_four size = wide_gather(&kinds->sector.range, sizeof *kinds, batch->kind + part);
        wide_four more = wide_gather(&kinds->cos_half, sizeof *kinds, batch->kind + part);
        wide_four masks = wide_gather(&kinds->margin_bound, sizeof *kinds, batch->kind + part);
        wide_column_store(&batch->from, part, (wide_vec){path.a, path.b});
        wide_column_store(&batch->to, part, (wide_vec){path.c, path.d});
        wide_store(batch->range + part, size.a), wide_store(batch->aspect + part, size.b);
        wide_store(batch->y_scale + part, 1 / size.b), wide_store(batch->hole + part, size.c);
        wide_store(batch->cos_half + part, more.a), wide_store(batch->sin_half + part, more.b);
        wide_store(batch->margin + part, more.c);
        wide_store(batch->turn + part, more.d); /* the sweep limit, until wide_load_turns */
        wide_store(batch->nets.layers + part, masks.c), wide_store(batch->blocked_by + part, masks.d);
        tallest = wide_max(tallest, size.b);
        cones |= wide_set(more.b > 0, part), narrow |= wide_set(more.a >= 0, part);
        plain |= wide_set(size.c + more.c == 0, part), broad |= wide_set(size.a > world->bodies.tree.leaf_size, part);
    }
    batch->tallest = wide_most(tallest);
    batch->all = UINT64_MAX >> (WIDE_BATCH - batch->count), batch->cones = cones & batch->all;
    batch->plain = plain & (narrow | ~cones);
    batch->broad = broad, batch->stirred = batch->fast = 0;
    if (batch->cones) wide_load_turns(batch, world);
    wide_cast_nets(batch);
}

#endif
