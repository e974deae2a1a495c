#include "piece.h"

#include "../game/dice.h"
#include "../game/require.h"
#include "eye.h"
#include "parts.h"
#include "reach.h"
#include "sight.h"

#include <stdio.h>
#include <stdlib.h>

/* Event times are floats. */
static const double TIME_SLACK = 1.5e-7;

static path path_in(const piece *p, const stage *s)
{
    return (path){place_in_stage(s, p->begin), place_in_stage(s, p->end)};
}

static bool both_beyond(double a, double b, double limit)
{
    return (a > limit && b > limit) || (a < -limit && b < -limit);
}

bool is_near(const piece *p)
{
    path offset = relative_to(path_in(p, p->other), path_in(p, p->own));
    double range = (double)p->def->shape.range + p->def->beam.length + p->def->beam.width;
    double size = p->other->def.radius;
    if (p->def->zone.generation) range = p->model->outlines[p->def->zone.index].extent;
    if (p->other->def.body.generation)
        size += p->model->outlines[p->other->def.body.index].extent * fmax(1, 1.0 / p->def->shape.aspect);
    double limit = 1.01 * (range + size);
    if (has_offset(p->def))
        limit += 1.01 * norm(widen(p->def->offset)) + eye_blur(p->def, widen(p->own->from)) +
                 eye_blur(p->def, widen(p->own->to));
    return !both_beyond(offset.from.x, offset.to.x, limit) &&
           !both_beyond(offset.from.y, offset.to.y, limit * p->def->shape.aspect);
}

/* A unit's move past one shape, and how near its centre must come to touch that. */
typedef struct passing {
    approach approach;
    double reach;
} passing;

/* Its times run from 0 to 1 within the piece. */
typedef struct encounter {
    const piece *piece;
    path eye;
    double blur;               /* of that */
    passing touching, keeping; /* the shape for entering, and the one for staying held */
    spell *spells;
    size_t spell_count;
    body_sight body; /* its walls are NULL if sight goes by centres, or no wall is near */
} encounter;

static bool overlaps(spell s, double from, double to)
{
    return s.from == s.to ? from <= s.from && s.to <= to : from < s.to && s.from < to;
}

/* Is the unit within reach with a clear line at some time from `from` to `to`? */
static verdict contact_by_centre(const encounter *e, passing shape, double from, double to)
{
    verdict found = NO;
    for (const spell *s = e->spells; s < e->spells + e->spell_count && from <= to; s++) {
        if (s->clear <= found || !overlaps(*s, from, to)) continue;
        found = either(found,
                       both(s->clear, ever_within(&shape.approach, shape.reach, fmax(from, s->from), fmin(to, s->to))));
    }
    return found;
}

static verdict contact(const encounter *e, passing shape, double from, double to)
{
    if (!e->body.walls) return contact_by_centre(e, shape, from, to);
    verdict touches = from <= to ? ever_within(&shape.approach, shape.reach, from, to) : NO;
    if (touches == NO) return NO;
    verdict centre = contact_by_centre(
        e, (passing){without_body(shape.approach), touching_reach(shape.approach.shape, 0)}, from, to);
    if (centre == YES) return YES;
    body_sight body = e->body;
    body.approach = &shape.approach;
    return either(centre, both(touches, parts_show(&body, fmax(from, 0), fmin(to, 1))));
}

static bool maybe_hidden(const encounter *e, double from, double to)
{
    if (e->body.walls) return true;
    for (const spell *s = e->spells; s < e->spells + e->spell_count; s++)
        if (s->clear != YES && overlaps(*s, from, to)) return true;
    return false;
}

static double time_in_piece(const piece *p, double time)
{
    return p->end > p->begin ? (time - p->begin) / (p->end - p->begin) : time - p->begin;
}

static const char *fault_in_enter(const encounter *e, const espy_event *event)
{
    double before = time_in_piece(e->piece, event->time - TIME_SLACK);
    double after = time_in_piece(e->piece, event->time + TIME_SLACK);
    if (contact(e, e->touching, before, after) == NO) return "an enter with no contact at its time";
    if (contact(e, e->touching, 0, before) == YES) return "a late enter";
    return NULL;
}

static const char *fault_in_exit(const encounter *e, const espy_event *event)
{
    double before = fmax(0, time_in_piece(e->piece, event->time - TIME_SLACK));
    double after = fmin(1, time_in_piece(e->piece, event->time + TIME_SLACK));
    if (contact(e, e->keeping, 1, 1) == YES) return "an exit, though contact goes on";
    if (contact(e, e->keeping, after, 1) == YES) return "an early exit";
    if (event->time > (float)e->piece->begin && contact(e, e->keeping, before, after) == NO) return "a late exit";
    if (event->reason == ESPY_LEFT && maybe_beyond(&e->keeping.approach, e->keeping.reach, before, after)) return NULL;
    bool maybe_near = ever_within(&e->keeping.approach, e->keeping.reach, before, after) != NO;
    if (event->reason == ESPY_HIDDEN && maybe_near && maybe_hidden(e, before, after)) return NULL;
    return "the wrong reason";
}

static const char *fault_in(const encounter *e, bool held, const espy_event *const *events, size_t count)
{
    if (!held) {
        if (count == 0) return contact(e, e->touching, 0, 1) == YES ? "a missed enter" : NULL;
        if (events[0]->type != ESPY_ENTER) return "an exit with no enter";
        const char *fault = fault_in_enter(e, events[0]);
        if (fault) return fault;
        events++, count--;
    }
    if (count == 0) return contact(e, e->keeping, 1, 1) == NO ? "a missed exit" : NULL;
    if (count > 1 || events[0]->type != ESPY_EXIT) return "enters and exits that do not alternate";
    return fault_in_exit(e, events[0]);
}

static edge_list walls_of(const piece *p)
{
    edge_list walls = edges_between(p->edges, p->def->blocked_by & ~p->other->def.seen_over, p->carrier->handle,
                                    p->unit->handle, p->def->ignores);
    edges_cut_to(&walls, p->begin, p->end);
    return walls;
}

static void print_stage(const char *role, const model_unit *u, const stage *s)
{
    fprintf(stderr, "    %s: (%.9g, %.9g) to (%.9g, %.9g), facing (%.9g, %.9g) to (%.9g, %.9g), radius %.9g%s%s\n",
            role, s->from.x, s->from.y, s->to.x, s->to.y, u->last_facing.x, u->last_facing.y, s->def.facing.x,
            s->def.facing.y, s->def.radius, u->jumped ? ", jumped" : "", s->follows_disable ? ", after a disable" : "");
}

static void print_polygon(const char *role, polygon points)
{
    if (!points.count) return;
    fprintf(stderr, "    %s:", role);
    for (size_t i = 0; i < points.count; i++) fprintf(stderr, " (%.9g, %.9g)", points.at[i].x, points.at[i].y);
    fprintf(stderr, "\n");
}

void print_piece(const piece *p)
{
    const espy_sensor_def *def = p->def;
    fprintf(stderr, "  %.9g to %.9g: range %.9g, aspect %.9g, fov %.9g, min_range %.9g, max_sweep %.9g, margin %.9g\n",
            p->begin, p->end, def->shape.range, def->shape.aspect, def->shape.fov, def->shape.min_range, def->max_sweep,
            def->exit_margin);
    fprintf(stderr, "    offset (%.9g, %.9g), angle %.9g\n", def->offset.x, def->offset.y, def->angle);
    print_polygon("area", polygon_of_area(p->model, def->beam, def->zone));
    polygon outline = polygon_of_body(p->model, &p->other->def, def->shape.aspect);
    print_polygon("body on the ground", outline);
    print_stage("carrier", p->carrier, p->own);
    print_stage("unit", p->unit, p->other);

    edge_list walls = walls_of(p);
    for (model_edge *edge = walls.edges; edge < walls.edges + walls.count; edge++) {
        encounter alone = {0};
        alone.spells = spells_of(path_in(p, p->own), path_in(p, p->other), edge, 1, 0, 1, &alone.spell_count);
        body_sight body = {&(approach){.shape = def->shape}, p->other->def.radius + extent_of(&outline),
                           path_in(p, p->own), path_in(p, p->other), &(edge_list){edge, 1}};
        if (maybe_hidden(&alone, 0, 1) || (def->sight == ESPY_ANY_PART && !is_in_the_open(&body)))
            fprintf(stderr, "    edge (%.9g, %.9g) to (%.9g, %.9g), then (%.9g, %.9g) to (%.9g, %.9g)\n",
                    edge->start_from.x, edge->start_from.y, edge->start_to.x, edge->start_to.y, edge->from.x,
                    edge->from.y, edge->to.x, edge->to.y);
        free(alone.spells);
    }
    edges_destroy(&walls);
}

static espy_shape with_margin(espy_shape shape, float margin)
{
    double each_edge = fmin(margin / (double)shape.range, 30 * DEGREE);
    shape.fov = fminf((float)(shape.fov + 2 * each_edge / DEGREE), 360);
    shape.range += margin;
    shape.min_range = fmaxf(shape.min_range - margin, 0);
    return shape;
}

/* Here and below, `turn` is that of the whole step. */
static point eye_at(const piece *p, double turn, double time, double *blur)
{
    point carrier = place_in_stage(p->own, time);
    if (has_offset(p->def) && turn != 0 && time > 0 && time < 1)
        return round_eye(p->def, eye_in_turn(p->def, carrier, p->own->def.facing, turn * (time - 1)), blur);
    return eye_of(p->def, carrier, time == 0 && turn != 0 ? p->carrier->last_facing : p->own->def.facing);
}

static passing passing_of(const encounter *e, float margin, double turn)
{
    const piece *p = e->piece;
    polygon area = polygon_of_area(p->model, p->def->beam, p->def->zone);
    espy_shape shape = with_margin(shape_about(p->def->shape, &area), margin);
    approach a = approach_of(shape, e->eye, p->own->def.facing, turn, path_in(p, p->other));
    a.blur = e->blur;
    a.area = area;
    a.margin = area.count ? margin : 0;
    a.body = polygon_of_body(p->model, &p->other->def, shape.aspect);
    a.heading += turn * p->begin + p->def->angle * DEGREE;
    a.turn *= p->end - p->begin;
    return (passing){a, touching_reach(shape, p->other->def.radius)};
}

static void set_turn(encounter *e, double turn)
{
    const espy_sensor_def *def = e->piece->def;
    e->eye.from = eye_at(e->piece, turn, e->piece->begin, &e->blur);
    e->eye.to = eye_at(e->piece, turn, e->piece->end, &e->blur);
    e->touching = passing_of(e, 0, turn);
    e->keeping = passing_of(e, def->exit_margin, turn);
}

/* Sight is tested from floats. Each bit of `choice` takes the farther of the two beside one coordinate at one end of
 * the piece. Returns false if there is no such float. */
static bool round_for_sight(const encounter *e, unsigned choice, path *eye, path *target)
{
    *eye = e->eye;
    *target = path_in(e->piece, e->piece->other);
    double *all[] = {&eye->from.x,    &eye->from.y,    &eye->to.x,    &eye->to.y,
                     &target->from.x, &target->from.y, &target->to.x, &target->to.y};
    for (unsigned i = 0; i < COUNT(all); i++) {
        float near = (float)*all[i];
        bool takes_far = choice >> i & 1;
        if (takes_far && near == *all[i]) return false;
        *all[i] = takes_far ? nextafterf(near, *all[i] > near ? INFINITY : -INFINITY) : near;
    }
    return true;
}

static body_sight body_sight_of(const encounter *e, path eye, path target, const edge_list *walls)
{
    double radius = e->piece->other->def.radius + extent_of(&e->keeping.approach.body);
    body_sight body = {&e->keeping.approach, radius, eye, target, walls};
    if (e->piece->def->sight == ESPY_CENTRE || radius == 0 || is_in_the_open(&body)) body.walls = NULL;
    return body;
}

static const char *fault_in_any_rounding(encounter *e, bool held, const espy_event *const *events, size_t count)
{
    edge_list walls = walls_of(e->piece);
    double from;
    double to;
    while_nearby(&e->keeping.approach, e->keeping.reach, &from, &to);
    const char *fault = "";
    for (unsigned choice = 0; fault && choice < (walls.count ? 256U : 1U); choice++) {
        path eye;
        path target;
        if (!round_for_sight(e, choice, &eye, &target)) continue;
        e->spells = spells_of(eye, target, walls.edges, walls.count, from, to, &e->spell_count);
        e->body = body_sight_of(e, eye, target, &walls);
        fault = fault_in(e, held, events, count);
        free(e->spells);
    }
    edges_destroy(&walls);
    return fault;
}

bool may_show_slivers(const piece *p)
{
    encounter e = {.piece = p};
    set_turn(&e, 0);
    edge_list walls = walls_of(p);
    bool may_show = body_sight_of(&e, e.eye, path_in(p, p->other), &walls).walls != NULL;
    edges_destroy(&walls);
    return may_show;
}

const char *fault_in_piece(const piece *p, bool held, const espy_event *const *events, size_t count)
{
    bool snaps = p->carrier->jumped || p->sensor->started;
    double turn = snaps ? 0 : turn_between(p->carrier->last_facing, p->own->def.facing, p->def->shape);
    double excess = fabs(turn) - p->def->max_sweep * DEGREE;
    encounter e = {.piece = p};
    set_turn(&e, excess > 0 ? 0 : turn);
    bool either_way = fabs(excess) < 1e-5;
    if (!held && !count && !either_way && ever_within(&e.touching.approach, e.touching.reach, 0, 1) != YES) return NULL;

    const char *fault = fault_in_any_rounding(&e, held, events, count);
    if (!fault || !either_way) return fault;
    set_turn(&e, excess > 0 ? turn : 0);
    return fault_in_any_rounding(&e, held, events, count);
}
