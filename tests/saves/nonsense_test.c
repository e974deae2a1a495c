/* Saves that say what no calls could. Most are forged by altering a real world from the inside, and saving it. */
#include "api/world.h"

#include "../api/fixture.h"
#include "forgery.h"
#include "save/archive.h"

#include <stdlib.h>

/* The first unit and sensor of a world have slot 0, and so on. */
enum { EYES = 0, THIEF = 1 };

static espy_sensor eyes;
static espy_unit thief;

static espy_status load_into(espy_world **loaded)
{
    save saved = save_of(world);
    assert_ok(espy_world_create(NULL, loaded));
    espy_status status = espy_world_load(*loaded, saved.bytes, saved.size);
    assert_true(status != ESPY_OK || saves_as(*loaded, saved));
    free(saved.bytes);
    return status;
}

static espy_status status_of_loading(void)
{
    espy_world *loaded;
    espy_status status = load_into(&loaded);
    espy_world_destroy(loaded);
    return status;
}

/* The world must load as it is, and not with one field changed. */
#define ASSERT_REFUSED_WITH(field, ...)                                                                                \
    do {                                                                                                               \
        uint8_t real[sizeof(field)];                                                                                   \
        assert_ok(status_of_loading());                                                                                \
        memcpy(real, &(field), sizeof real);                                                                           \
        (field) = __VA_ARGS__;                                                                                         \
        assert_int_equal(status_of_loading(), ESPY_ERROR_SAVE_DAMAGED);                                                \
        memcpy(&(field), real, sizeof real);                                                                           \
    } while (0)

static espy_meter *first_meter(void)
{
    return espy_meters_in(&world->sensors.meters, &world->sensors.meters.tables.at[EYES]);
}

static void notice_a_thief(void)
{
    eyes = add_sensor(add_unit('g', 0, 0), espy_circle(5));
    EDIT(sensor, eyes, forget_time = 8);
    thief = add_unit('t', 1, 0);
    assert_step("enter t 0, alert");
}

static void lose_a_thief(void)
{
    notice_a_thief();
    assert_ok(espy_unit_teleport(world, thief, at(9, 0)));
    assert_step("left t 0");
}

/* Removing the unit would never release that body. */
TEST(a_unit_that_no_step_has_seen_has_no_past_body)
{
    espy_outline body;
    assert_ok(espy_outline_add_body(world, (espy_vec2[]){{-1, 0}, {1, 0}}, 2, &body));
    espy_unit crate = add_unit('c', 0, 0);
    EDIT(unit, crate, body = body);
    step();
    assert_ok(espy_unit_teleport(world, crate, at(1, 0)));
    save saved = save_of(world);
    assert_ok(espy_world_load(world, saved.bytes, saved.size));
    uint8_t *flags = fields_of(saved, ESPY_RECORD_UNIT) + ESPY_WORD_BYTES;
    *flags = 1; /* enabled, and not in play at the last step */
    reseal(saved);
    assert_int_equal(espy_world_load(world, saved.bytes, saved.size), ESPY_ERROR_SAVE_DAMAGED);
    free(saved.bytes);
}

/* Otherwise it would be noticed or forgotten in mid-line, and the event would come whenever a step next looked. */
TEST(a_full_meter_is_noticed_and_an_empty_one_is_not)
{
    notice_a_thief();
    assert_ok(espy_sensor_tell(world, eyes, add_unit('n', 9, 0), 1, at(9, 0)));
    step();
    espy_meter *held = first_meter();
    espy_meter *told = held + 1;
    ASSERT_REFUSED_WITH(told->was_noticed, false);
    ASSERT_REFUSED_WITH(held->level, 0);
    held->slope = -0.125;
    ASSERT_REFUSED_WITH(held->was_noticed, false);
}

/* With a slower one, a thief who came back and left again would be forgotten long before the guard calmed. */
TEST(a_meter_that_is_not_held_falls_by_the_forget_time)
{
    lose_a_thief();
    ASSERT_REFUSED_WITH(first_meter()->slope, -0.001);
    ASSERT_REFUSED_WITH(first_meter()->slope, 0);
    ASSERT_REFUSED_WITH(first_meter()->slope, -0.25);
    EDIT(sensor, eyes, forget_time = 4);
    ASSERT_REFUSED_WITH(first_meter()->slope, -0.25);
}

TEST(a_meter_is_reported_only_with_meter_events)
{
    notice_a_thief();
    ASSERT_REFUSED_WITH(first_meter()->is_reported, true);
}

TEST(a_sensor_has_one_meter_for_each_life_of_a_unit)
{
    notice_a_thief();
    for (int i = 0; i < 2; i++) assert_ok(espy_sensor_tell(world, eyes, add_unit('n', 9, 0), 1, at(9, 0)));
    step();
    espy_meter *meters = first_meter();
    ASSERT_REFUSED_WITH(meters[1].subject, meters[0].subject);
    ASSERT_REFUSED_WITH(meters[1].subject, meters[2].subject);
}

/* A game may index its own tables by the handles that it reads. */
TEST(a_sensor_knows_only_of_units_that_there_have_been)
{
    lose_a_thief();
    assert_ok(espy_sensor_tell(world, eyes, thief, 1, at(9, 0)));
    assert_ok(espy_unit_remove(world, thief));
    espy_sensor_detail *detail = &world->sensors.details.at[EYES];
    espy_unit *handles[] = {&first_meter()->subject.unit, &world->sensors.meters.tips.at[0].subject.unit,
                            &detail->loss.unit, &detail->ignores};
    for (size_t i = 0; i < COUNT(handles); i++) {
        ASSERT_REFUSED_WITH(*handles[i], (espy_unit){THIEF + 1, 1});
        ASSERT_REFUSED_WITH(*handles[i], (espy_unit){THIEF, 2});
    }
    ASSERT_REFUSED_WITH(first_meter()->subject.unit, (espy_unit){0, 0});
}

/* Its workspace has no buffers yet, and a sanitizer objects even to 0 being added to their null pointers. */
TEST(a_loaded_sensor_may_need_a_verdict_before_there_has_been_any_event)
{
    notice_a_thief();
    espy_world *loaded;
    assert_ok(load_into(&loaded));
    assert_ok(espy_world_step(loaded, 1));
    assert_int_equal(espy_world_events(loaded).count, 0);
    espy_world_destroy(loaded);
}

/* All of their searches start at the last place of the table, and go round. */
TEST(meters_and_held_units_whose_hashes_collide_are_all_found)
{
    enum { UNITS = 4000 };
    static espy_unit units[UNITS];
    eyes = add_sensor(add_unit('g', 0, 0), espy_circle(5));
    EDIT(sensor, eyes, forget_time = 8);
    for (uint32_t i = 0; i < UNITS; i++) {
        bool is_held = (i + 1) * 0x9E3779B9U > UINT32_MAX / 4 * 3;
        units[i] = add_unit('a', is_held ? 1 : 9, 0);
        espy_subject subject = {units[i], 0};
        while (espy_subject_hash(subject) < UINT32_MAX - UINT32_MAX / UNITS) subject.life++;
        world->units.presences.at[i + 1].life = subject.life;
    }
    step();
    assert_true(espy_held_is_hashed(world->sensors.records.at[EYES].held.size));
    espy_world *loaded;
    assert_ok(load_into(&loaded));
    for (uint32_t i = 0; i < UNITS; i++) {
        bool was_held;
        bool is_held;
        espy_contact_info contact;
        assert_ok(espy_sensor_holds(world, eyes, units[i], &was_held));
        assert_ok(espy_sensor_holds(loaded, eyes, units[i], &is_held));
        assert_ok(espy_sensor_contact(loaded, eyes, units[i], &contact));
        assert_true(is_held == was_held && contact.held == was_held);
    }
    espy_world_destroy(loaded);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_unit_that_no_step_has_seen_has_no_past_body),
        WORLD_TEST(a_full_meter_is_noticed_and_an_empty_one_is_not),
        WORLD_TEST(a_meter_that_is_not_held_falls_by_the_forget_time),
        WORLD_TEST(a_meter_is_reported_only_with_meter_events),
        WORLD_TEST(a_sensor_has_one_meter_for_each_life_of_a_unit),
        WORLD_TEST(a_sensor_knows_only_of_units_that_there_have_been),
        WORLD_TEST(a_loaded_sensor_may_need_a_verdict_before_there_has_been_any_event),
        WORLD_TEST(meters_and_held_units_whose_hashes_collide_are_all_found),
    };
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
