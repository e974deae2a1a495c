#include "check.h"

#include "../game/dice.h"
#include "../game/require.h"

#include <stdlib.h>

typedef struct step {
    model *model;
    const espy_world *world;
    float dt;
    const espy_unit *old_targets; /* by sensor slot */
    tally *tally;
    edge_list edges;
    const espy_event *next, *end; /* the events not yet checked */
    uint32_t *units;              /* the slots that have or had a unit in this step */
    uint32_t unit_count;
    pair *pairs;     /* by unit slot, for the sensor at hand */
    bool *involved;  /* by unit slot: held, or in an event */
    espy_unit *held; /* after the step */
    size_t held_count;
} step;

static bool was_reset(const model *m, const model_sensor *s)
{
    return !s->exists || s->was_disabled || m->units[s->carrier.index].was_disabled;
}

static bool next_is_from(const step *st, const model_sensor *s)
{
    return st->next < st->end && ESPY_SAME_HANDLE(st->next->sensor, s->handle);
}

/* Sorts a sensor's enters and exits into their pairs. */
static void take_pair_events(step *st, const model_sensor *s)
{
    for (const espy_event *last = NULL; next_is_from(st, s) && st->next->type <= ESPY_EXIT; last = st->next++) {
        const espy_event *e = st->next;
        REQUIRE(e->unit.index < st->model->unit_slots);
        const model_unit *u = &st->model->units[e->unit.index];
        REQUIRE(ESPY_SAME_HANDLE(e->unit, u->handle) && (u->exists || u->stepped));
        REQUIRE(e->sensor_data == s->def.user_data && e->unit_data == u->def.user_data);
        REQUIRE(e->time >= 0 && e->time <= 1 && !signbit(e->time));
        REQUIRE((e->type == ESPY_ENTER) == (e->reason == ESPY_NO_REASON));
        REQUIRE(!last || last->time < e->time || (last->time == e->time && last->unit.index <= e->unit.index));
        pair *p = &st->pairs[e->unit.index];
        REQUIRE(p->event_count < COUNT(p->events));
        p->events[p->event_count++] = e;
        st->involved[e->unit.index] = true;
    }
}

static void check_every_pair(step *st, const model_sensor *s)
{
    const model_unit *carrier = &st->model->units[s->carrier.index];
    for (uint32_t i = 0; i < st->unit_count; i++) {
        uint32_t slot = st->units[i];
        const model_unit *u = &st->model->units[slot];
        if (!st->involved[slot] && !is_near(s, carrier, u)) continue;
        pair *p = &st->pairs[slot];
        p->sensor = s, p->carrier = carrier, p->unit = u, p->edges = &st->edges;
        check_pair(p, st->tally);
    }
}

static void remember_exit(step *st, model_sensor *s, const espy_event *e)
{
    const model_unit *u = &st->model->units[e->unit.index];
    const pair *p = &st->pairs[e->unit.index];
    path move = {widen(u->start), widen(u->position)};
    point place = along(move, e->time);
    /* A unit that was held and is gone at time 0 was last sensed where the last step left it. */
    bool gone_at_once = p->events[0] == e && e->time == 0;
    s->lost = (espy_memory){.unit = e->unit,
                            .user_data = e->unit_data,
                            .position = gone_at_once ? u->last_position : (espy_vec2){(float)place.x, (float)place.y},
                            .age = (1 - e->time) * st->dt};
    s->lost_slack = gone_at_once ? 0 : (float)(2e-7 * (norm(velocity(move)) + norm(place)));
}

/* Those that stayed keep their order, and newcomers follow in the order of their enters. */
static void update_held(step *st, model_sensor *s, const espy_event *first)
{
    size_t start = st->held_count;
    for (size_t i = 0; i < s->held_count; i++) {
        espy_unit unit = st->model->held[s->first_held + i];
        if (st->pairs[unit.index].event_count == 0) st->held[st->held_count++] = unit;
    }
    for (const espy_event *e = first; e < st->next; e++) {
        const pair *p = &st->pairs[e->unit.index];
        if (e->type == ESPY_ENTER && p->events[p->event_count - 1] == e) st->held[st->held_count++] = e->unit;
    }
    s->first_held = start;
    s->held_count = st->held_count - start;
}

static void update_memory(step *st, model_sensor *s, const espy_event *first)
{
    bool reset = was_reset(st->model, s);
    if (reset) s->lost = (espy_memory){0}, s->lost_slack = 0;
    if (s->lost.unit.generation) s->lost.age += st->dt;
    for (const espy_event *e = first; e < st->next; e++)
        if (e->type == ESPY_EXIT && !(reset && e->reason >= ESPY_REMOVED)) remember_exit(st, s, e);
}

/* check_sensor sees to it that a new target is the best. */
static void update_target(step *st, model_sensor *s)
{
    espy_unit old = st->old_targets[s->handle.index];
    if (old.generation && st->pairs[old.index].event_count == 0) {
        s->target = old;
        s->target_is_kept = true;
    } else if (s->exists) {
        espy_hit target;
        REQUIRE_OK(espy_sensor_target(st->world, s->handle, &target));
        s->target = target.unit;
        s->target_is_kept = false;
    }
}

static void set_alert(step *st, model_sensor *s, bool alert)
{
    if (s->alert == alert) return;
    s->alert = alert;
    REQUIRE(next_is_from(st, s));
    const espy_event *e = st->next++;
    REQUIRE(e->type == (alert ? ESPY_ALERT : ESPY_CALM) && e->reason == ESPY_NO_REASON && e->time == 1);
    REQUIRE(e->sensor_data == s->def.user_data && ESPY_SAME_HANDLE(e->unit, (espy_unit){0}) && e->unit_data == 0);
}

static void check_awareness(step *st, model_sensor *s, bool contact)
{
    if (was_reset(st->model, s)) {
        s->awareness = 0;
        set_alert(st, s, false);
    }
    if (!s->exists) return;
    double end = contact, time = contact ? s->def.notice_time : s->def.forget_time;
    double short_of_end = time == 0 ? 0 : fabs(end - s->awareness) - st->dt / time;
    espy_sensor_state state;
    REQUIRE_OK(espy_sensor_get_state(st->world, s->handle, &state));
    s->awareness = state.awareness;
    if (s->awareness == end) {
        REQUIRE(short_of_end < 1.05e-5);
        set_alert(st, s, contact);
    } else {
        REQUIRE(short_of_end > 0.95e-5 && fabs(fabs(end - s->awareness) - short_of_end) < 5e-7);
    }
}

static void forget_pair(step *st, espy_unit unit)
{
    st->pairs[unit.index] = (pair){0};
    st->involved[unit.index] = false;
}

static void check_sensor_step(step *st, model_sensor *s)
{
    const espy_unit *before = st->model->held + s->first_held, *before_end = before + s->held_count;
    for (const espy_unit *u = before; u < before_end; u++) st->involved[u->index] = st->pairs[u->index].held = true;
    const espy_event *first = st->next;
    take_pair_events(st, s);
    check_every_pair(st, s);
    update_held(st, s, first);
    update_memory(st, s, first);
    update_target(st, s);

    bool contact = s->held_count > 0;
    for (const espy_event *e = first; e < st->next; e++) {
        contact = contact || e->type == ESPY_ENTER;
        forget_pair(st, e->unit);
    }
    for (const espy_unit *u = before; u < before_end; u++) forget_pair(st, *u);
    check_awareness(st, s, contact);
}

void check_step(model *m, const espy_world *world, float dt, const espy_unit *old_targets, tally *t)
{
    static const espy_event none;
    espy_events events = espy_world_events(world);
    step st = {.model = m, .world = world, .dt = dt, .old_targets = old_targets, .tally = t, .edges = edges_of(m)};
    st.next = events.count ? events.items : &none;
    st.end = st.next + events.count;
    st.units = allocate(m->unit_slots, sizeof *st.units);
    st.pairs = allocate(m->unit_slots, sizeof *st.pairs);
    st.involved = allocate(m->unit_slots, sizeof *st.involved);
    st.held = allocate(m->held_count + events.count, sizeof *st.held);
    for (uint32_t i = 0; i < m->unit_slots; i++)
        if (m->units[i].exists || m->units[i].stepped) st.units[st.unit_count++] = i;

    for (model_sensor *s = m->sensors; s < m->sensors + m->sensor_slots; s++)
        if (s->exists || s->stepped) check_sensor_step(&st, s);
    REQUIRE(st.next == st.end);

    free(m->held);
    m->held = st.held;
    m->held_count = st.held_count;
    model_finish_step(m);
    edges_destroy(&st.edges);
    free(st.units);
    free(st.pairs);
    free(st.involved);
}
