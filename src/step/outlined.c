/* The judge's first look at pairs of a plain range or cone and a body with an outline. The filter knows such a body
 * only by two discs, so it passes on every pair whose rim lies between those. Nearly all are settled by a corner:
 *
 *     steady    the disc at one corner touches the shape at both ends. For a range, it is the nearest at the end.
 *     far       along the line from the eye to that nearest corner, the whole outline is out of range at both ends,
 *               or every corner stays beyond the line of one of a cone's edges
 *
 * Which it is is a coin toss, so there is no branch on that. */
#include "step/judge.h"

typedef struct outline_bounds {
    bool is_steady, is_far;
} outline_bounds;

/* The path is the centre's, on the ground and from the eye. */
static outline_bounds bound_outline(const espy_footprint *footprint, espy_segment path, double rim)
{
    double least = espy_key(ESPY_KEY_LAST, 0);
    for (uint32_t i = 0; i < footprint->count; i++) {
        espy_dvec corner = espy_add(path.to, espy_footprint_corner(footprint, i));
        least = espy_min(least, espy_key(espy_float_bits((float)espy_dot(corner, corner)) + ESPY_KEY_FLOOR, i));
    }
    espy_dvec nearest = espy_footprint_corner(footprint, espy_key_low(least));
    espy_dvec first = espy_add(path.from, nearest);
    espy_dvec last = espy_add(path.to, nearest);
    espy_dvec in_body = espy_along(footprint->axis, (espy_dvec){last.x, last.y * footprint->y_scale});
    double along = 0;
    for (uint32_t i = 0; i < footprint->count; i++)
        along = espy_min(along, espy_dot(in_body, espy_widen(footprint->corners[i])));
    along += espy_min(espy_dot(last, path.from), espy_dot(last, path.to));

    double pad = ESPY_SKIPPING_PAD * (rim + footprint->extent);
    double inner = espy_max(rim - pad, 0);
    double outer = rim + pad + ESPY_SKIPPING_PAD * (fabs(path.from.x) + fabs(path.from.y));
    return (outline_bounds){espy_max(espy_dot(first, first), espy_dot(last, last)) < inner * inner,
                            along * fabs(along) > outer * outer * espy_dot(last, last)};
}

/* By the same bounds as pairs.wide.h has for a disc. */
static outline_bounds bound_by_cone(const espy_batch *batch, uint32_t member, const espy_footprint *footprint,
                                    espy_segment path)
{
    double range = batch->shape.range[member];
    double size = range + footprint->radius + footprint->extent;
    double pad = ESPY_EDGE_ROUNDING * size;
    double inner = range + footprint->radius - pad;
    espy_dvec clearance = {HUGE_VAL, HUGE_VAL};
    bool is_steady = false;
    for (uint32_t i = 0; i < footprint->count; i++) {
        espy_dvec corner = espy_footprint_corner(footprint, i);
        espy_segment way = {espy_add(path.from, corner), espy_add(path.to, corner)};
        espy_dvec first = espy_beyond_edges(&batch->shape.at_start, member, way.from);
        espy_dvec last = espy_beyond_edges(&batch->shape.at_end, member, way.to);
        clearance.x = espy_min(clearance.x, espy_min(first.x, last.x));
        clearance.y = espy_min(clearance.y, espy_min(first.y, last.y));

        espy_dvec worse = {espy_max(first.x, last.x), espy_max(first.y, last.y)};
        double beyond = espy_max(worse.x, worse.y) + pad;
        double square = espy_max(espy_dot(way.from, way.from), espy_dot(way.to, way.to));
        bool is_between = (beyond < 0) & (square < inner * fabs(inner));
        bool is_beside = (beyond < espy_min(footprint->radius, -espy_min(worse.x, worse.y))) & (square < range * range);
        is_steady |= is_between | is_beside;
    }
    /* The judge's straight pieces may stray from the path by as much again. */
    double needed =
        footprint->radius + 2 * espy_batch_bow(batch, member, espy_sub(path.to, path.from), size + footprint->extent);
    return (outline_bounds){is_steady, espy_max(clearance.x, clearance.y) > needed};
}

/* Returns whether the pair has no event. */
static bool settle_outlined(espy_search *search, uint32_t candidate)
{
    const espy_step *step = search->step;
    const espy_unit_leaf *leaf = espy_candidate_leaf(step->broadphase.tree->leaves.at, candidate);
    uint32_t lane = espy_candidate_lane(candidate);
    uint32_t member = espy_candidate_member(candidate);
    uint32_t unit = espy_proxy_slot(leaf->proxy[lane]);
    const espy_sector *sector = &espy_kind_of_member(step, &search->batch, member)->sector;
    espy_path eye = espy_batch_move(&search->batch, member);
    espy_path move = espy_leaf_move(leaf, lane);
    espy_segment path = {espy_ground_offset(eye.from, move.from, sector->y_scale),
                         espy_ground_offset(eye.to, move.to, sector->y_scale)};
    espy_footprint footprint =
        espy_footprint_of_body(step->units, step->units->outlines.at[unit], &step->units->facings.at[unit],
                               leaf->radius[lane], sector->y_scale);
    outline_bounds bounds =
        bound_outline(&footprint, path, sector->range + espy_sector_reach(sector, footprint.radius));
    if (espy_is_member(search->batch.cones, member)) {
        outline_bounds by_cone = bound_by_cone(&search->batch, member, &footprint, path);
        bounds = (outline_bounds){by_cone.is_steady, bounds.is_far | by_cone.is_far};
    }
    if (espy_units_body_has_turned(step->units, unit) &&
        espy_sensor_holds_slot(step, search->batch.sensor[member], unit) != bounds.is_steady)
        return false;
    double keys[2] = {espy_key(ESPY_KEY_LAST, 0), espy_rank_key_of(search, member, leaf->proxy[lane], move.to)};
    espy_offer_target(search, member, keys[bounds.is_steady]);
    return bounds.is_steady | bounds.is_far;
}

uint32_t espy_judge_outlined(espy_search *search, uint64_t members, uint32_t *candidates, uint32_t count)
{
    const espy_unit_leaf *leaves = search->step->broadphase.tree->leaves.at;
    uint32_t outlined[ESPY_MOST_CANDIDATES];
    uint32_t outlined_count = 0;
    uint32_t others = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t candidate = candidates[i];
        const espy_unit_leaf *leaf = espy_candidate_leaf(leaves, candidate);
        uint32_t lane = espy_candidate_lane(candidate);
        uint32_t is_outlined = (leaf->extent[lane] > 0) & !(leaf->proxy[lane] & ESPY_PROXY_FLAGS) &
                               (uint32_t)espy_is_member(members, espy_candidate_member(candidate));
        outlined[outlined_count] = candidate;
        candidates[others] = candidate;
        outlined_count += is_outlined;
        others += !is_outlined;
    }
    uint32_t unsettled = 0;
    for (uint32_t i = 0; i < outlined_count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): each is written before it is counted */
        uint32_t candidate = outlined[i];
        candidates[others + unsettled] = candidate;
        unsettled += !settle_outlined(search, candidate);
    }
    for (uint32_t i = 0; i < unsettled; i++) espy_judge_candidate(search, candidates[others + i], ESPY_SURELY_CLEAR);
    return others;
}
