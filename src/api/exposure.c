/* The public calls that ask how much of a unit shows. */
#include "api/world.h"

espy_status espy_query_exposure(const espy_world *world, const espy_query *query, espy_unit unit, float *exposure)
{
    uint32_t slot;
    if (!exposure) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_check_query(world, query));
    ESPY_TRY(espy_find_unit(world, unit, &slot));
    espy_viewer viewer = espy_viewer_of_query(&world->walls, world->kernels.find_edges, &world->units, query);
    espy_look look = espy_look_at_unit(&viewer, espy_flush_point(query->pose.position), 1.0 / query->shape.aspect,
                                       query->sight, &world->units, slot);
    *exposure = espy_look_exposure(&look, world->kernels.step.sort_strips);
    return ESPY_OK;
}

espy_status espy_sensor_exposure(const espy_world *world, espy_sensor sensor, espy_unit unit, float *exposure)
{
    uint32_t sensor_slot;
    uint32_t unit_slot;
    if (!exposure) return ESPY_ERROR_NULL;
    ESPY_TRY(espy_find_sensor(world, sensor, &sensor_slot));
    ESPY_TRY(espy_find_unit(world, unit, &unit_slot));
    const espy_kind *kind = espy_sensors_kind(&world->sensors, sensor_slot);
    espy_viewer viewer =
        espy_viewer_of_sensor(&world->walls, world->kernels.find_edges, &world->units, &world->sensors, sensor_slot);
    espy_vec2 eye = espy_sensor_pose_now(&world->units, &world->sensors, sensor_slot).position;
    espy_look look = espy_look_at_unit(&viewer, eye, kind->sector.y_scale, (espy_sight)kind->settings.sight,
                                       &world->units, unit_slot);
    *exposure = espy_look_exposure(&look, world->kernels.step.sort_strips);
    return ESPY_OK;
}
