#include "fixture.h"

#include <math.h>
#include <stdio.h>

espy_world *world;

int create_world(void **fixture)
{
    (void)fixture;
    return espy_world_create(NULL, &world);
}

int destroy_world(void **fixture)
{
    (void)fixture;
    espy_world_destroy(world);
    return 0;
}

void remake_world(const espy_world_def *def)
{
    espy_world_destroy(world);
    assert_ok(espy_world_create(def, &world));
}

espy_unit add_unit(char name, float x, float y)
{
    espy_unit_def def = espy_default_unit_def();
    def.user_data = (uint64_t)name;
    espy_unit unit;
    assert_ok(espy_unit_add(world, at(x, y), &def, &unit));
    return unit;
}

espy_unit add_disc(char name, float x, float y, float radius)
{
    espy_unit unit = add_unit(name, x, y);
    EDIT(unit, unit, radius = radius);
    return unit;
}

espy_sensor add_sensor(espy_unit carrier, espy_shape shape)
{
    espy_sensor_def def = espy_default_sensor_def();
    def.shape = shape;
    espy_sensor sensor;
    assert_ok(espy_sensor_add(world, carrier, &def, &sensor));
    return sensor;
}

espy_wall add_wall(espy_vec2 from, espy_vec2 to)
{
    espy_wall wall;
    assert_ok(espy_wall_add_polyline(world, (espy_vec2[]){from, to}, 2, NULL, &wall));
    return wall;
}

espy_world_info info_of(const espy_world *of)
{
    espy_world_info info;
    assert_ok(espy_world_get_info(of, &info));
    return info;
}

void step(void) { assert_ok(espy_world_step(world, 1)); }

const char *events_text(void)
{
    static char text[1024];
    espy_events events = espy_world_events(world);
    assert_in_range(events.count, 0, sizeof text / 32);
    text[0] = '\0';
    for (size_t i = 0, used = 0; i < events.count; i++) {
        const espy_event *e = &events.items[i];
        const char *what = e->type == ESPY_EXIT ? espy_reason_name(e->reason) : espy_event_type_name(e->type);
        used += (size_t)snprintf(text + used, sizeof text - used, "%s%s", i ? ", " : "", what);
        if (e->type == ESPY_ALERT || e->type == ESPY_CALM) continue;
        used += (size_t)snprintf(text + used, sizeof text - used, " %c %g", (char)e->unit_data,
                                 round(e->time * 100.0) / 100);
    }
    return text;
}

const char *names_of(const espy_hit *hits, size_t count)
{
    static char names[32];
    assert_in_range(count, 0, sizeof names - 1);
    for (size_t i = 0; i < count; i++) names[i] = (char)hits[i].user_data;
    names[count] = '\0';
    return names;
}
