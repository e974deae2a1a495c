/* How fast a meter rises, by where the unit is in the sensor's shape and how much of it shows. */
#include "step/awareness.h"

#include "sight/look.h"

static bool goes_by_exposure(const espy_step *step, const espy_kind *kind)
{
    return kind->blocked_by && kind->settings.sight == ESPY_ANY_PART && step->walls->slots.live;
}

static bool goes_by_place(const espy_kind *kind)
{
    return kind->settings.near_rate != 1 || kind->settings.side_rate != 1;
}

bool espy_rate_may_vary(const espy_step *step, const espy_kind *kind)
{
    return goes_by_place(kind) || goes_by_exposure(step, kind);
}

void espy_begin_noting_cover(espy_step *step)
{
    espy_sensors *sensors = step->sensors;
    step->notes_cover = step->walls->slots.live && espy_any_meters(&sensors->meters);
    if (step->notes_cover) memset(sensors->covered.at, 0xFF, sensors->slots.count * sizeof *sensors->covered.at);
}

/* The search speaks only for the end of the step, and for units that it did not pass over. */
static bool is_surely_exposed(const espy_step *step, uint32_t sensor, uint32_t unit, double time)
{
    if (!step->notes_cover || time != 1 || step->sensors->covered.at[sensor] & espy_watch_bit(unit)) return false;
    return !espy_has_legs(step->units, unit);
}

ESPY_INLINE espy_dvec place_in_step(const espy_step *step, uint32_t unit, double time)
{
    if (time == 1) return espy_widen(step->units->positions.at[unit]);
    if (!espy_has_legs(step->units, unit)) return espy_path_at(espy_units_path(step->units, unit), time);
    return espy_leg_at(espy_leg_of_outcome(espy_timeline_of_unit(step, unit), espy_outcome_key(time, unit, 0)), time);
}

typedef struct eye_in_step {
    espy_dvec position;
    espy_dvec facing; /* on the ground, of length 1; only a side rate needs it */
} eye_in_step;

/* The carrier's facing, on the ground. */
static espy_dvec facing_in_step(const espy_step *step, uint32_t sensor, double time)
{
    const espy_kind *kind = espy_sensors_kind(step->sensors, sensor);
    uint32_t carrier = step->sensors->links.at[sensor].carrier;
    espy_path turn = espy_units_turn(step->units, carrier);
    espy_dvec to = espy_ground_facing(&kind->sector, turn.to);
    if (time == 1 || espy_sensor_snaps(kind, espy_sensors_flags(step->sensors, sensor), turn)) return to;
    return espy_facing_during_turn(espy_ground_facing(&kind->sector, turn.from), to, time);
}

static eye_in_step eye_of_sensor_in_step(const espy_step *step, uint32_t sensor, double time)
{
    const espy_kind *kind = espy_sensors_kind(step->sensors, sensor);
    eye_in_step eye = {place_in_step(step, step->sensors->links.at[sensor].carrier, time), {1, 0}};
    if (kind->traits & ESPY_TRAIT_OFFSET || kind->settings.side_rate != 1)
        eye.facing = facing_in_step(step, sensor, time);
    if (kind->traits & ESPY_TRAIT_OFFSET)
        eye.position = espy_widen(espy_mount_eye(&kind->mount, kind->aspect, eye.position, eye.facing));
    if (kind->traits & ESPY_TRAIT_ANGLED) eye.facing = espy_rotated(eye.facing, kind->mount.rotation);
    return eye;
}

/* A point that is held counts as exposed, though it may have ducked out of sight for this instant. */
static double exposure_in_step(const espy_step *step, uint32_t sensor, espy_dvec eye, uint32_t unit, espy_dvec centre,
                               double time)
{
    espy_viewer viewer = espy_viewer_of_sensor(step->walls, step->find_edges, step->units, step->sensors, sensor);
    viewer.begin = time;
    viewer.end = time;
    espy_look look =
        espy_look_at_unit(&viewer, espy_flush_point(espy_narrow(eye)),
                          espy_sensors_kind(step->sensors, sensor)->sector.y_scale, ESPY_ANY_PART, step->units, unit);
    look.centre.from = espy_flush_point(espy_narrow(centre));
    look.centre.to = look.centre.from;
    return espy_look_radius(&look) > 0 ? espy_look_exposure(&look, step->kernels->sort_strips) : 1;
}

/* From `rate` at a share of 1, to 1 at a share of 0. */
static double faded_rate(float rate, double share)
{
    double kept = espy_min(espy_max(share, 0), 1);
    return rate * kept + (1 - kept);
}

double espy_rate_at(const espy_step *step, uint32_t sensor, uint32_t unit, double time)
{
    const espy_kind *kind = espy_sensors_kind(step->sensors, sensor);
    const espy_sector *sector = &kind->sector;
    bool is_exposed = !goes_by_exposure(step, kind) || is_surely_exposed(step, sensor, unit, time);
    if (is_exposed && !goes_by_place(kind)) return 1;

    eye_in_step eye = eye_of_sensor_in_step(step, sensor, time);
    espy_dvec centre = place_in_step(step, unit, time);
    espy_dvec offset = {centre.x - eye.position.x, (centre.y - eye.position.y) * sector->y_scale};
    double distance = espy_length(offset);

    double rate = is_exposed ? 1 : exposure_in_step(step, sensor, eye.position, unit, centre, time);
    if (kind->settings.near_rate != 1) rate *= faded_rate(kind->settings.near_rate, 1 - distance / sector->range);
    if (kind->settings.side_rate != 1 && kind->settings.shape.fov < 360 && distance > 0) {
        double off_axis = 1 - espy_dot(eye.facing, offset) / distance;
        rate *= faded_rate(kind->settings.side_rate, off_axis / espy_max(1 - sector->cos_half, 1e-15));
    }
    return rate;
}
