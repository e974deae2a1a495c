#include "picture/between.h"

#include "base/list.h"

#include <math.h>
#include <stdlib.h>

espy_pose unit_pose(const espy_world *world, espy_unit unit)
{
    espy_unit_state state;
    espy_unit_def def;
    if (espy_unit_get_state(world, unit, &state) || espy_unit_get(world, unit, &def)) return (espy_pose){0};
    return (espy_pose){state.position, def.facing};
}

static double ground_angle(espy_vec2 facing, double aspect) { return atan2(facing.y / aspect, facing.x); }

/* The facing after a fraction of a steady turn. It has length 1 on the ground. */
static espy_vec2 facing_at(const motion *m, double fraction)
{
    double angle = m->start_angle + m->turn * fraction;
    return (espy_vec2){(float)cos(angle), (float)(sin(angle) * m->aspect)};
}

/* The oldest of a unit's enabled cones, if it has one. */
static bool find_first_cone(const espy_world *world, espy_unit unit, espy_sensor *cone, espy_sensor_def *def)
{
    size_t count = 0;
    espy_unit_sensors(world, unit, NULL, 0, &count);
    espy_sensor *newest_first = allocated(calloc(count + 1, sizeof *newest_first));
    espy_unit_sensors(world, unit, newest_first, count, &count);
    bool found = false;
    while (count > 0 && !found) {
        *cone = newest_first[--count];
        espy_sensor_state state;
        found = !espy_sensor_get_state(world, *cone, &state) && state.enabled && !espy_sensor_get(world, *cone, def) &&
                def->shape.fov < 360;
    }
    free(newest_first);
    return found;
}

void probe_turn(espy_world *trial, espy_unit unit, motion *m)
{
    *m = (motion){.start = m->start};
    espy_sensor_def def;
    espy_unit_def carrier;
    if (espy_unit_get(trial, unit, &carrier) || !find_first_cone(trial, unit, &m->cone, &def)) return;
    m->aspect = def.shape.aspect;
    m->start_angle = ground_angle(m->start.facing, m->aspect);
    m->turn = remainder(ground_angle(carrier.facing, m->aspect) - m->start_angle, 2 * M_PI);
    if (m->turn == 0) return;

    /* Half as wide as the turn, so that it misses the probe at both ends. */
    espy_sensor_def thin = espy_default_sensor_def();
    thin.shape = (espy_shape){def.shape.range, def.shape.aspect, (float)(fabs(m->turn) * 90 / M_PI), 0};
    thin.max_sweep = def.max_sweep;
    thin.blocked_by = 0;
    espy_sensor_set(trial, m->cone, &thin);
    espy_unit_move(trial, unit, m->start.position);

    espy_unit_def probe = espy_default_unit_def();
    probe.user_data = carrier.user_data;
    espy_vec2 eye = m->start.position, halfway = facing_at(m, 0.5);
    float distance = def.shape.range / 2;
    espy_unit_add(trial, (espy_vec2){eye.x + halfway.x * distance, eye.y + halfway.y * distance}, &probe, &m->probe);
}

void read_probe(const espy_event *event, motion *m)
{
    m->sweeps |= ESPY_SAME_HANDLE(event->sensor, m->cone) && ESPY_SAME_HANDLE(event->unit, m->probe);
}

static float mix(double from, double to, double fraction) { return (float)(from + (to - from) * fraction); }

void shorten_motion(espy_world *world, espy_unit unit, const motion *m, float fraction)
{
    if (!espy_unit_exists(world, unit)) return;
    espy_vec2 from = m->start.position, to = unit_pose(world, unit).position;
    espy_unit_move(world, unit, (espy_vec2){mix(from.x, to.x, fraction), mix(from.y, to.y, fraction)});
    if (m->sweeps) espy_unit_face(world, unit, facing_at(m, fraction));
}
