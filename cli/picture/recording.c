#include "picture/recording.h"

#include "picture/capture.h"

#include <math.h>
#include <stdlib.h>

static const double FRAMES_PER_SECOND = 30, SHORTEST_LOOP_SECONDS = 6, LONGEST_STEP_SECONDS = 1;

/* A long scene gets fewer frames per step, down to one. */
static const double AMPLE_FRAMES = 3600;

/* Real time where that can be watched; a short scene is slowed down. */
static void choose_pace(recording *rec, const scene *s)
{
    double steps = s->step_count ? (double)s->step_count : 1;
    double seconds = fmin(fmax(fmax(s->dt, SHORTEST_LOOP_SECONDS / steps), 0.001), LONGEST_STEP_SECONDS);
    rec->frames_per_step = (uint32_t)fmax(1, round(fmin(seconds * FRAMES_PER_SECOND, AMPLE_FRAMES / steps)));
    rec->seconds_per_frame = seconds / rec->frames_per_step;
    rec->frame_count = (uint32_t)s->step_count * rec->frames_per_step + 1;
}

static void add_timelines(recording *rec, const stage *s)
{
    while (rec->timelines.count < s->things.count) {
        const thing *t = &s->things.items[rec->timelines.count];
        timeline fresh = {0};
        espy_sensor_state state;
        espy_unit_def carrier;
        if (t->kind == THING_SENSOR && !espy_sensor_get_state(s->world, t->sensor, &state) &&
            !espy_unit_get(s->world, state.carrier, &carrier))
            fresh.row = rec->timelines.items[carrier.user_data].sensor_count++;
        if (t->kind != THING_WALL) LIST_ADD(rec->present, rec->timelines.count);
        LIST_ADD(rec->timelines, fresh);
    }
    rec->crowded = rec->timelines.count > CROWD;
}

static void listen_to_stage(void *listener, const stage *s, change c)
{
    recording *rec = listener;
    add_timelines(rec, s);
    if (c.thing->kind == THING_UNIT)
        rec->timelines.items[c.thing - s->things.items].motion.start.position =
            unit_pose(s->world, c.thing->unit).position;
    else if (rec->point_count <= MAX_RECORDED_POINTS) /* or else the next frame refuses the scene */
        capture_wall(rec, s, c);
}

static bool find_swept_turns(recording *rec, const scene *s)
{
    if (!accepted(s->root, espy_world_copy(rec->partway, s->stage.world))) return false;
    for (size_t i = 0; i < s->stage.things.count; i++) {
        const thing *t = &s->stage.things.items[i];
        if (t->kind == THING_UNIT) probe_turn(rec->partway, t->unit, &rec->timelines.items[i].motion);
    }
    if (!accepted(s->root, espy_world_step(rec->partway, s->dt))) return false;
    espy_events events = espy_world_events(rec->partway);
    for (size_t i = 0; i < events.count; i++) {
        const espy_event *e = &events.items[i];
        if (e->type == ESPY_ENTER) read_probe(e, &rec->timelines.items[e->unit_data].motion);
    }
    return true;
}

/* Plays the first part of the step in a copy of the world, so targets and awareness are the library's own. */
static bool record_partway(recording *rec, const scene *s, uint32_t frame, float fraction)
{
    if (!accepted(s->root, espy_world_copy(rec->partway, s->stage.world))) return false;
    for (size_t i = 0; i < s->stage.things.count; i++) {
        const thing *t = &s->stage.things.items[i];
        if (t->kind == THING_UNIT) shorten_motion(rec->partway, t->unit, &rec->timelines.items[i].motion, fraction);
    }
    return accepted(s->root, espy_world_step(rec->partway, s->dt * fraction)) &&
           capture_frame(rec, s, rec->partway, frame);
}

static bool record_before_step(recording *rec, const scene *s)
{
    if (rec->crowded || rec->frames_per_step == 1) return true;
    if (!find_swept_turns(rec, s)) return false;
    uint32_t start = (s->stage.step - 1) * rec->frames_per_step;
    for (uint32_t i = 1; i < rec->frames_per_step; i++)
        if (!record_partway(rec, s, start + i, (float)i / (float)rec->frames_per_step)) return false;
    return true;
}

static bool record_after_step(recording *rec, const scene *s)
{
    if (!capture_frame(rec, s, s->stage.world, s->stage.step * rec->frames_per_step)) return false;
    size_t staying = 0;
    for (size_t i = 0; i < rec->present.count; i++) {
        size_t index = rec->present.items[i];
        const thing *t = &s->stage.things.items[index];
        if (t->kind == THING_UNIT) rec->timelines.items[index].motion.start = unit_pose(s->stage.world, t->unit);
        if (stage_has(&s->stage, t)) rec->present.items[staying++] = index;
    }
    rec->present.count = staying;
    return true;
}

static bool watch_scene(void *listener, const scene *s, moment now)
{
    recording *rec = listener;
    add_timelines(rec, &s->stage);
    if (now == SET_UP) choose_pace(rec, s);
    return now == BEFORE_STEP ? record_before_step(rec, s) : record_after_step(rec, s);
}

bool record_scene(recording *rec, scene *s)
{
    *rec = (recording){.canvas = espy_default_canvas(), .min = {INFINITY, INFINITY}, .max = {-INFINITY, -INFINITY}};
    s->stage.listen = listen_to_stage;
    s->stage.listener = rec;
    if (!accepted(s->root, espy_world_create(NULL, &rec->partway)) || !scene_play(s, watch_scene)) return false;
    for (size_t i = 0; i < rec->timelines.count; i++) edges_finish(&rec->timelines.items[i].edges, rec->frame_count);
    return true;
}

void recording_free(recording *rec)
{
    for (size_t i = 0; i < rec->timelines.count; i++) {
        for (size_t t = 0; t < TRACK_COUNT; t++) track_free(&rec->timelines.items[i].tracks[t]);
        edges_free(&rec->timelines.items[i].edges);
    }
    free(rec->timelines.items);
    free(rec->present.items);
    free(rec->canvas.figures);
    free(rec->canvas.points);
    free(rec->outlines.items);
    espy_world_destroy(rec->partway);
}
