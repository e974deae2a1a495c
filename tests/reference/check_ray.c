/* Casts against units. The gap between a sliding disc and a footprint is convex in time, so this searches it by thirds
 * and halves, where the library solves for times. */
#include "check.h"

#include "../game/require.h"
#include "ranking.h"
#include "reach.h"
#include "sight.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

/* Fractions are floats. */
static const double EARLIER = 1 - 2e-7, LATER = 1 + 2e-7;

/* One ray and one unit. */
typedef struct shot {
    const espy_ray *ray;
    const model_unit *unit;
    espy_shape ground; /* only its aspect is used */
    path line;
    polygon body;
    double tolerance; /* by which it may miss */
    edge_list walls;
} shot;

static point offset_at(const shot *s, double time)
{
    return on_ground(along(relative_to(s->line, resting_at(s->unit->position)), time), s->ground);
}

/* From an offset on the ground to the unit's footprint; 0 or less inside it. */
static double distance_to_unit(const shot *s, point offset)
{
    return distance_to_polygon(&s->body, offset) - s->unit->def.radius;
}

static double gap_at(const shot *s, double time) { return distance_to_unit(s, offset_at(s, time)) - s->ray->radius; }

static double time_of_least_gap(const shot *s, double from, double to)
{
    for (int i = 0; i < 100; i++) {
        double early = from + (to - from) / 3;
        double late = to - (to - from) / 3;
        if (gap_at(s, early) <= gap_at(s, late))
            to = late;
        else
            from = early;
    }
    return from;
}

/* The first time at which the gap is as small as this, given a time at which it is. */
static double time_of_gap(const shot *s, double gap, double inside)
{
    if (gap_at(s, 0) <= gap) return 0;
    double outside = 0;
    for (int i = 0; i < 80; i++) {
        double middle = (outside + inside) / 2;
        *(gap_at(s, middle) <= gap ? &inside : &outside) = middle;
    }
    return inside;
}

static verdict sight_reaches(const shot *s, double time)
{
    return clear_at(resting_at(s->ray->from), s->line, s->walls.edges, s->walls.count, time);
}

/* A line along the side of a box that it starts on may be blocked as far as the corner, and clear past it. */
static bool is_stopped_by_a_corner(const shot *s, double time)
{
    point run = velocity(s->line);
    for (size_t i = 0; i < 2 * s->walls.count; i++) {
        const model_edge *edge = &s->walls.edges[i / 2];
        point corner = minus(widen(i % 2 ? edge->to : edge->from), s->line.from);
        double place = dot(corner, run) / dot(run, run);
        if (cross(corner, run) == 0 && place > 0 && place < time && sight_reaches(s, place) == NO) return true;
    }
    return false;
}

static verdict sees_centre_at(const shot *s, double time)
{
    return clear_at(s->line, resting_at(s->unit->position), s->walls.edges, s->walls.count, time);
}

static bool maybe_sees_centre_about(const shot *s, double time)
{
    double from = fmax(time * EARLIER - 1e-11, 0);
    double to = fmin(time * LATER + 1e-11, 1);
    size_t count;
    spell *spells = spells_of(s->line, resting_at(s->unit->position), s->walls.edges, s->walls.count, from, to, &count);
    bool sees = false;
    for (const spell *each = spells; each < spells + count; each++)
        sees |= each->clear != NO && each->from <= to && each->to >= from;
    free(spells);
    return sees;
}

/* A time by which the ray has surely met the unit, or one above 1. */
static double deadline_of(const shot *s)
{
    enum { SAMPLES = 8 };
    double closest = time_of_least_gap(s, 0, 1);
    double least = gap_at(s, closest);
    if (least > s->tolerance / 2) return 2;
    double depth = s->tolerance / 1000;
    if (least >= -depth) return s->walls.count ? 2 : 1; /* it only grazes, at a time that is hard to tell */
    double first = time_of_gap(s, -depth, closest);
    if (!s->walls.count) return first;
    for (int i = 0; i <= SAMPLES; i++) {
        double time = first + (closest - first) * i / SAMPLES;
        double beyond = time * LATER + 1e-10;
        if (beyond < 1 && sight_reaches(s, beyond) == YES && sees_centre_at(s, time) == YES)
            return is_stopped_by_a_corner(s, beyond) ? 2 : time;
    }
    return 2;
}

static void check_walls_allow(const shot *s, double time)
{
    REQUIRE(sight_reaches(s, fmax(time * EARLIER - 1e-11, 0)) != NO);
    REQUIRE(maybe_sees_centre_about(s, time));
}

static void check_meeting(const shot *s, const espy_ray_hit *hit)
{
    double length = norm(minus(offset_at(s, 1), offset_at(s, 0)));
    double slack = 2 * s->tolerance + 2e-7 * length * hit->fraction;
    REQUIRE(hit->user_data == s->unit->def.user_data && hit->fraction >= 0 && hit->fraction <= 1);
    REQUIRE(!signbit(hit->fraction) && gap_at(s, hit->fraction) <= slack);
    REQUIRE(fabs(hit->distance - length * hit->fraction) <= 3e-7 * hit->distance + 1e-19 * (1 + length));
    if (s->walls.count) check_walls_allow(s, hit->fraction);

    point centre = offset_at(s, hit->fraction);
    point touch = on_ground(minus(widen(hit->point), widen(s->unit->position)), s->ground);
    double blur = slack + FLT_EPSILON * norm(on_ground(widen(hit->point), s->ground));
    double clearance = distance_to_unit(s, centre);
    REQUIRE(distance_to_unit(s, touch) <= blur && norm(minus(touch, centre)) <= fmax(clearance, 0) + 2 * blur);
    REQUIRE(fabs(norm(widen(hit->normal)) - 1) < 1e-6);
    if (clearance < -slack) return;

    /* A long stride along the normal, on the ground, takes it that far from the footprint. */
    point outward = {hit->normal.x, hit->normal.y * (double)s->ray->aspect};
    double stride = 1000 * blur / norm(outward);
    point away = {touch.x + outward.x * stride, touch.y + outward.y * stride};
    REQUIRE(distance_to_unit(s, away) >= 990 * blur);
}

static bool is_wanted(const espy_ray *ray, const model_unit *u)
{
    return u->exists && u->enabled && u->def.layers & ray->detects && !(u->def.layers & ray->excludes) &&
           !ESPY_SAME_HANDLE(u->handle, ray->skip);
}

/* Spares most units the whole check. */
static bool passes_far_off(const shot *s)
{
    point from = offset_at(s, 0);
    point run = minus(offset_at(s, 1), from);
    double reach = 1.01 * ((double)s->ray->radius + s->unit->def.radius + extent_of(&s->body)) + 4 * s->tolerance;
    return fabs(cross(from, run)) > reach * norm(run);
}

static void print_shot(const shot *s, double deadline, const espy_ray_hit *hit)
{
    fprintf(stderr, "a unit at (%.9g, %.9g), radius %.9g, is met at %.9g and not by %.9g\n", s->unit->position.x,
            s->unit->position.y, s->unit->def.radius, hit ? hit->fraction : INFINITY, deadline);
    for (const model_edge *edge = s->walls.edges; edge < s->walls.edges + s->walls.count; edge++)
        fprintf(stderr, "    edge (%.9g, %.9g) to (%.9g, %.9g)\n", edge->from.x, edge->from.y, edge->to.x, edge->to.y);
}

/* `hit` is NULL if the library passed the unit by. */
static void check_unit_on_ray(const model *m, const espy_ray *ray, const model_unit *u, const edge_list *edges,
                              const espy_ray_hit *hit)
{
    shot s = {.ray = ray, .unit = u, .ground = {.aspect = ray->aspect}, .line = {widen(ray->from), widen(ray->to)}};
    if (is_wanted(ray, u)) s.body = polygon_of_body(m, &u->def, ray->aspect);
    s.tolerance = 1e-6 * (norm(offset_at(&s, 0)) + extent_of(&s.body));
    if (!is_wanted(ray, u) || passes_far_off(&s)) {
        REQUIRE(!hit);
        return;
    }
    s.walls = edges_between(edges, ray->blocked_by & ~u->def.seen_over, ray->skip, u->handle, (espy_unit){0});
    double deadline = deadline_of(&s);
    bool is_in_time = hit ? hit->fraction <= deadline * LATER + 1e-11 : deadline > 1;
    if (!is_in_time) print_shot(&s, deadline, hit);
    REQUIRE(is_in_time);
    if (hit) check_meeting(&s, hit);
    edges_destroy(&s.walls);
}

static bool is_same_hit(const espy_ray_hit *a, const espy_ray_hit *b)
{
    return ESPY_SAME_HANDLE(a->unit, b->unit) && a->user_data == b->user_data && same_place(a->point, b->point) &&
           same_place(a->normal, b->normal) && a->fraction == b->fraction && a->distance == b->distance;
}

static void check_first_few(const espy_world *world, const espy_ray *ray, const espy_ray_hit *all, size_t total,
                            size_t capacity)
{
    espy_ray_hit *few = allocate(capacity, sizeof *few);
    size_t count;
    REQUIRE(!espy_cast_all(world, ray, few, capacity, &count) && count == total);
    for (size_t i = 0; i < smaller(capacity, total); i++) REQUIRE(is_same_hit(&few[i], &all[i]));
    REQUIRE(few[capacity].unit.generation == 0);
    REQUIRE(!espy_cast_first(world, ray, few) && is_same_hit(few, all));
    free(few);
}

void check_ray(const model *m, const espy_world *world, const espy_ray *ray, size_t capacity)
{
    espy_ray_hit *hits = allocate(m->unit_slots, sizeof *hits);
    size_t *ranks = allocate(m->unit_slots, sizeof *ranks); /* by slot, from 1 */
    size_t total;
    REQUIRE_OK(espy_cast_all(world, ray, hits, m->unit_slots, &total));
    for (size_t i = 0; i < total; i++) {
        const espy_ray_hit *hit = &hits[i];
        REQUIRE(find_unit(m, hit->unit) && !ranks[hit->unit.index]);
        REQUIRE(!i || hit[-1].fraction < hit->fraction ||
                (hit[-1].fraction == hit->fraction && hit[-1].unit.index < hit->unit.index));
        ranks[hit->unit.index] = i + 1;
    }
    edge_list edges = edges_of(m);
    for (uint32_t slot = 0; slot < m->unit_slots; slot++)
        check_unit_on_ray(m, ray, &m->units[slot], &edges, ranks[slot] ? &hits[ranks[slot] - 1] : NULL);
    check_first_few(world, ray, hits, total, capacity);
    edges_destroy(&edges);
    free(ranks);
    free(hits);
}
