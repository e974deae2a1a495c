#include "pair.h"

#include "../game/require.h"
#include "reach.h"
#include "sight.h"

#include <stdio.h>
#include <stdlib.h>

/* Event times are floats. */
static const double TIME_SLACK = 1.5e-7;

static path path_of(const model_unit *u) { return (path){widen(u->start), widen(u->position)}; }

static bool both_beyond(double a, double b, double limit)
{
    return (a > limit && b > limit) || (a < -limit && b < -limit);
}

bool is_near(const model_sensor *sensor, const model_unit *carrier, const model_unit *unit)
{
    path offset = relative_to(path_of(unit), path_of(carrier));
    double limit = 1.01 * ((double)sensor->def.shape.range + unit->def.radius);
    return !both_beyond(offset.from.x, offset.to.x, limit) &&
           !both_beyond(offset.from.y, offset.to.y, limit * sensor->def.shape.aspect);
}

static espy_reason reason_at_time_zero(const pair *p)
{
    const model_sensor *s = p->sensor;
    if (!s->exists || !p->unit->exists) return ESPY_REMOVED;
    if (s->was_disabled || p->carrier->was_disabled || p->unit->was_disabled) return ESPY_DISABLED;
    if (!(s->def.detects & p->unit->def.layers) || ESPY_SAME_HANDLE(s->def.ignores, p->unit->handle))
        return ESPY_FILTERED;
    return ESPY_NO_REASON;
}

static bool may_detect(const pair *p)
{
    const model_sensor *s = p->sensor;
    return s->exists && s->enabled && p->carrier->enabled && p->unit->exists && p->unit->enabled &&
           p->unit != p->carrier && (s->def.detects & p->unit->def.layers) &&
           !ESPY_SAME_HANDLE(s->def.ignores, p->unit->handle);
}

/* A unit's move past one shape, and how near its centre must come to touch that. */
typedef struct passing {
    approach approach;
    double reach;
} passing;

typedef struct encounter {
    passing touching, keeping; /* the shape for entering, and the one for staying held */
    spell *spells;
    size_t spell_count;
} encounter;

static bool overlaps(spell s, double from, double to)
{
    return s.from == s.to ? from <= s.from && s.to <= to : from < s.to && s.from < to;
}

/* Is the unit within reach with a clear line at some time from `from` to `to`? */
static verdict contact(const encounter *e, passing shape, double from, double to)
{
    verdict found = NO;
    for (const spell *s = e->spells; s < e->spells + e->spell_count && from <= to; s++) {
        if (s->clear <= found || !overlaps(*s, from, to)) continue;
        found = either(found,
                       both(s->clear, ever_within(&shape.approach, shape.reach, fmax(from, s->from), fmin(to, s->to))));
    }
    return found;
}

static bool maybe_hidden(const encounter *e, double from, double to)
{
    for (const spell *s = e->spells; s < e->spells + e->spell_count; s++)
        if (s->clear != YES && overlaps(*s, from, to)) return true;
    return false;
}

static const char *fault_in_enter(const encounter *e, const espy_event *event)
{
    double before = event->time - TIME_SLACK, after = event->time + TIME_SLACK;
    if (contact(e, e->touching, before, after) == NO) return "an enter with no contact at its time";
    if (contact(e, e->touching, 0, before) == YES) return "a late enter";
    return NULL;
}

static const char *fault_in_exit(const encounter *e, const espy_event *event)
{
    double before = fmax(0, event->time - TIME_SLACK), after = fmin(1, event->time + TIME_SLACK);
    if (contact(e, e->keeping, 1, 1) == YES) return "an exit, though contact goes on";
    if (contact(e, e->keeping, after, 1) == YES) return "an early exit";
    if (event->time > 0 && contact(e, e->keeping, before, after) == NO) return "a late exit";
    if (event->reason == ESPY_LEFT && maybe_beyond(&e->keeping.approach, e->keeping.reach, before, after)) return NULL;
    bool maybe_near = ever_within(&e->keeping.approach, e->keeping.reach, before, after) != NO;
    if (event->reason == ESPY_HIDDEN && maybe_near && maybe_hidden(e, before, after)) return NULL;
    return "the wrong reason";
}

/* What is wrong with the events that follow any exit at time 0, or NULL. */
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

static void print_unit(const char *role, const model_unit *u)
{
    fprintf(stderr, "  %s %u: (%.9g, %.9g) to (%.9g, %.9g), facing (%.9g, %.9g) to (%.9g, %.9g), radius %.9g%s\n", role,
            u->handle.index, u->start.x, u->start.y, u->position.x, u->position.y, u->last_facing.x, u->last_facing.y,
            u->def.facing.x, u->def.facing.y, u->def.radius, u->jumped ? ", jumped" : "");
}

static void print_fault(const pair *p, const char *fault)
{
    const espy_sensor_def *def = &p->sensor->def;
    fprintf(stderr, "%s, in a pair that was %s\n", fault, p->held ? "held" : "not held");
    fprintf(stderr, "  sensor %u: range %.9g, aspect %.9g, fov %.9g, min_range %.9g, max_sweep %.9g, margin %.9g\n",
            p->sensor->handle.index, def->shape.range, def->shape.aspect, def->shape.fov, def->shape.min_range,
            def->max_sweep, def->exit_margin);
    print_unit("carrier", p->carrier);
    print_unit("unit", p->unit);
    for (size_t i = 0; i < p->event_count; i++)
        fprintf(stderr, "  got %s at %.9g (%s)\n", espy_event_type_name((espy_event_type)p->events[i]->type),
                p->events[i]->time, espy_reason_name((espy_reason)p->events[i]->reason));

    edge_list walls = edges_between(p->edges, def->blocked_by, p->carrier->handle, p->unit->handle, def->ignores);
    for (const model_edge *edge = walls.edges; edge < walls.edges + walls.count; edge++) {
        encounter alone;
        alone.spells = spells_of(path_of(p->carrier), path_of(p->unit), edge, 1, 0, 1, &alone.spell_count);
        if (maybe_hidden(&alone, 0, 1))
            fprintf(stderr, "  edge (%.9g, %.9g) to (%.9g, %.9g)\n", edge->from.x, edge->from.y, edge->to.x,
                    edge->to.y);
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

static passing passing_of(const pair *p, espy_shape shape, double turn)
{
    return (passing){approach_of(shape, path_of(p->carrier), p->carrier->def.facing, turn, path_of(p->unit)),
                     touching_reach(shape, p->unit->def.radius)};
}

static void set_turn(encounter *e, const pair *p, double turn)
{
    const espy_sensor_def *def = &p->sensor->def;
    e->touching = passing_of(p, def->shape, turn);
    e->keeping = passing_of(p, with_margin(def->shape, def->exit_margin), turn);
}

static const char *fault_in_motion(const pair *p, bool held, size_t first_event, tally *t)
{
    const espy_sensor_def *def = &p->sensor->def;
    bool snaps = p->carrier->jumped || p->sensor->started;
    double turn = snaps ? 0 : turn_between(p->carrier->last_facing, p->carrier->def.facing, def->shape);
    double excess = fabs(turn) - def->max_sweep * DEGREE;
    encounter e;
    set_turn(&e, p, excess > 0 ? 0 : turn);
    size_t count = p->event_count - first_event;
    bool either_way = fabs(excess) < 1e-5;
    if (!held && !count && !either_way && ever_within(&e.touching.approach, e.touching.reach, 0, 1) != YES) return NULL;

    edge_list walls = edges_between(p->edges, def->blocked_by, p->carrier->handle, p->unit->handle, def->ignores);
    double from, to;
    while_nearby(&e.keeping.approach, e.keeping.reach, &from, &to);
    e.spells = spells_of(path_of(p->carrier), path_of(p->unit), walls.edges, walls.count, from, to, &e.spell_count);
    const char *fault = fault_in(&e, held, p->events + first_event, count);
    if (fault && either_way) {
        set_turn(&e, p, excess > 0 ? turn : 0);
        fault = fault_in(&e, held, p->events + first_event, count);
    }
    if (count && !fault_in(&e, held, NULL, 0)) t->close_calls++;
    free(e.spells);
    edges_destroy(&walls);
    return fault;
}

static const char *fault_in_pair(const pair *p, tally *t)
{
    espy_reason reason = p->held ? reason_at_time_zero(p) : ESPY_NO_REASON;
    size_t cut = reason != ESPY_NO_REASON;
    if (cut && (!p->event_count || p->events[0]->reason != reason || p->events[0]->time != 0))
        return "no exit at time 0 with the right reason";
    if (may_detect(p)) return fault_in_motion(p, p->held && !cut, cut, t);
    return p->event_count > cut ? "an event for a unit that cannot be detected" : NULL;
}

void check_pair(const pair *p, tally *t)
{
    const char *fault = fault_in_pair(p, t);
    if (fault) print_fault(p, fault);
    REQUIRE(!fault);
    for (size_t i = 0; i < p->event_count; i++) {
        if (p->events[i]->type == ESPY_ENTER)
            t->enters++;
        else
            t->exits[p->events[i]->reason]++;
    }
}
