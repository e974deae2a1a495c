/* The filter's test of a round body that walls may hide in part. It tries a few of the points by which sight is
 * defined. If one surely shows at each end of the step, the pair is held and stays so. */
#ifndef WIDE_SHOWING_H
#define WIDE_SHOWING_H

#include "sight/points.wide.h"
#include "step/batch.wide.h"

enum { WIDE_TRIED_POINTS = 8 };

/* A body at one end of the step. */
typedef struct wide_tried_body {
    wide_vec points[WIDE_TRIED_POINTS / WIDE_LANES];
    wide_disc disc;
    espy_vec2 eye;
    float y_scale;
    float blur;       /* by which the judge rounds a point, and within which it finds one to be on a wall */
    uint32_t showing; /* the points that are surely in the body and the shape, and that every edge so far misses */
} wide_tried_body;

ESPY_INLINE espy_vec2 wide_seen_from_eye(const wide_tried_body *body, espy_vec2 place)
{
    return (espy_vec2){place.x - body->eye.x, (place.y - body->eye.y) * body->y_scale};
}

ESPY_INLINE void wide_place_body(wide_tried_body *body, espy_vec2 eye, float y_scale, espy_vec2 centre, float radius)
{
    body->eye = eye;
    body->y_scale = y_scale;
    body->disc = wide_disc_at(wide_seen_from_eye(body, centre), radius);
    body->blur = 4e-7F * (fabsf(centre.x) + fabsf(centre.y) * y_scale);
    body->showing = 0;
}

/* As espy_point_on_ray does. Of a cone that is wider than 180 degrees, this takes only what is inside both edges. */
static void wide_place_points(wide_tried_body *body, const espy_batch *batch, uint32_t member,
                              const espy_edge_columns *edges)
{
    static const float strips[WIDE_TRIED_POINTS] = {0, 9, 18, 27, 36, 45, 54, ESPY_STRIPS - 1};
    const wide_disc *disc = &body->disc;
    if (!wide_has_fan(disc)) return;
    wide_vec centre = wide_vec_all(disc->centre);
    WIDE_EACH (first, WIDE_TRIED_POINTS) {
        wide_vec rays = wide_rays_of_strips(disc, wide_load(strips + first));
        wide_float past_hole = wide_max(wide_dot(rays, centre), wide_at(batch->shape.hole, member));
        wide_vec points = wide_vec_scale(rays, wide_min(past_hole, wide_at(batch->shape.range, member)));
        wide_mask count = wide_less(wide_length(wide_between(centre, points)), wide_all(disc->radius - disc->pad));
        if (espy_is_member(batch->cones, member)) {
            wide_float beyond = wide_max(wide_dot(wide_column_at(&edges->left, member), rays),
                                         wide_dot(wide_column_at(&edges->right, member), rays));
            count = wide_both(count, wide_less(beyond, wide_all(-WIDE_PAD)));
        }
        body->points[first / WIDE_LANES] = points;
        body->showing |= (uint32_t)wide_set(count, first);
    }
}

static bool wide_pass_blocker(void *context, const espy_blocker *blocker)
{
    wide_tried_body *ends = context;
    for (int end = 0; end < 2; end++) {
        wide_tried_body *body = &ends[end];
        espy_edge placed = end ? blocker->edge : blocker->start;
        espy_edge edge = {wide_seen_from_eye(body, placed.from), wide_seen_from_eye(body, placed.to)};
        WIDE_EACH (first, WIDE_TRIED_POINTS) {
            wide_point_lanes lanes =
                wide_points_past_edge(&body->disc, body->points[first / WIDE_LANES], edge, body->blur);
            body->showing &= ~(uint32_t)wide_set_unless(lanes.are_missed, first);
        }
    }
    return ends[0].showing && ends[1].showing;
}

static bool wide_surely_shows(const espy_search *search, uint32_t candidate, const espy_viewer *viewer)
{
    const espy_batch *batch = &search->batch;
    const espy_unit_leaf *leaf = espy_candidate_leaf(search->step->broadphase.tree->leaves.at, candidate);
    uint32_t member = espy_candidate_member(candidate);
    float radius = leaf->radius[espy_candidate_lane(candidate)];
    espy_path move = espy_leaf_move(leaf, espy_candidate_lane(candidate));
    espy_path eye = espy_batch_move(batch, member);

    wide_tried_body ends[2];
    wide_place_body(&ends[0], eye.from, batch->y_scale[member], move.from, radius);
    wide_place_body(&ends[1], eye.to, batch->y_scale[member], move.to, radius);
    wide_place_points(&ends[0], batch, member, &batch->shape.at_start);
    wide_place_points(&ends[1], batch, member, &batch->shape.at_end);
    if (!ends[0].showing || !ends[1].showing) return false;

    double travel =
        espy_max(espy_length(espy_between(eye.from, eye.to)), espy_length(espy_between(move.from, move.to)));
    double reach = (radius + ends[0].blur + ends[1].blur) * espy_maxf(batch->aspect[member], 1);
    espy_probe probe = espy_probe_along(espy_widen(eye.to), espy_widen(move.to), reach + travel);
    return espy_blockers_visit(viewer, &probe, wide_pass_blocker, ends);
}

#endif
