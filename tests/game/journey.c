#include "journey.h"

#include "invent.h"
#include "require.h"

static void change_own_sensor(game *g, espy_unit unit)
{
    static const call_kind kinds[] = {SENSOR_SET,    SENSOR_SET,    SENSOR_DISABLE,
                                      SENSOR_ENABLE, SENSOR_ENABLE, SENSOR_REMOVE};
    espy_sensor sensors[4];
    size_t total = 0;
    espy_unit_sensors(g->world, unit, sensors, COUNT(sensors), &total);
    if (!total || chance(&g->dice, 15)) {
        game_add_sensor(g, unit);
        return;
    }
    call c = {.sensor = sensors[roll(&g->dice, (uint32_t)(total < COUNT(sensors) ? total : COUNT(sensors)))]};
    c.kind = PICK(&g->dice, kinds);
    c.sensor_def = invent_sensor_edit(g, c.sensor);
    game_call(g, &c);
}

static void go_on_with_journey(game *g, espy_unit unit)
{
    static const call_kind kinds[] = {UNIT_MOVE,     UNIT_MOVE,     UNIT_MOVE,     UNIT_MOVE_VIA,
                                      UNIT_MOVE_VIA, UNIT_MOVE_VIA, UNIT_TELEPORT, UNIT_DISABLE,
                                      UNIT_ENABLE,   UNIT_FACE,     UNIT_SET};
    if (chance(&g->dice, 20)) {
        change_own_sensor(g, unit);
        return;
    }
    espy_unit_state state = {0};
    espy_unit_get_state(g->world, unit, &state);
    call c = {.kind = PICK(&g->dice, kinds), .unit = unit};
    if (!state.enabled && chance(&g->dice, 50)) c.kind = UNIT_ENABLE;
    if (c.kind == UNIT_SET) c.unit_def = invent_unit_edit(g, unit);
    if (c.kind == UNIT_FACE)
        c.vector = invent_turn(g, unit);
    else if (chance(&g->dice, 15))
        c.vector = chance(&g->dice, 60) ? state.position : invent_grazing_place(g, unit);
    else
        c.vector = invent_destination(g, unit);
    game_call(g, &c);
}

/* Some units are new, and some do not come back. */
void game_journey(game *g)
{
    uint32_t count = g->roster.unit_count;
    if (chance(&g->dice, 12)) game_add_unit(g);
    espy_unit unit = g->roster.unit_count > count ? g->roster.units[count] : any_unit(g);
    do go_on_with_journey(g, unit);
    while (chance(&g->dice, 75));
    espy_world_info info;
    REQUIRE_OK(espy_world_get_info(g->world, &info));
    if (chance(&g->dice, 10) && info.units > g->style->units / 2 + 1)
        game_call(g, &(call){.kind = UNIT_REMOVE, .unit = unit});
}
