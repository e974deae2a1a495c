/* The list of changes to walls, from inside: no answer shows whether it stays local. */
#include "fixture.h"

#include "walls/changes.h"

#include <stdlib.h>

static void *reallocate(void *context, void *block, size_t old_size, size_t new_size)
{
    (void)context;
    (void)old_size;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

static bool stop_at_any(void *context, espy_box change)
{
    (void)context;
    (void)change;
    return false;
}

static bool stop_at_one_that_covers(void *context, espy_box change)
{
    espy_box both = espy_box_union(change, *(const espy_box *)context);
    return !espy_same(both.min, change.min) || !espy_same(both.max, change.max);
}

/* Crates on a ring, whose joint box would cover the battle in the middle, and a few very far away. */
static espy_box any_far_crate(dice *d, int index)
{
    double angle = roll(d, 6283) / 1000.0, distance = index < 10 ? 1e8 : 1000;
    espy_vec2 corner = {(float)(distance * cos(angle)), (float)(distance * sin(angle))};
    return (espy_box){corner, {corner.x + 2, corner.y + 2}};
}

TEST(any_number_of_changes_are_all_covered_and_stay_where_they_are)
{
    espy_heap memory = {.reallocate = reallocate, .limit = SIZE_MAX};
    for (int count = 1; count <= 100000; count *= 10) {
        espy_wall_changes changes = {0};
        assert_ok(espy_changes_reserve(&memory, &changes, 0));
        dice d = {.state = (uint64_t)count}, again = d;
        for (int i = 0; i < count; i++) espy_changes_note(&changes, any_far_crate(&d, i));
        espy_changes_prepare(&changes);
        assert_true(espy_changes_visit(&changes, (espy_box){{-500, -500}, {500, 500}}, stop_at_any, NULL));
        for (int i = 0; i < count; i++) {
            espy_box crate = any_far_crate(&again, i);
            assert_false(espy_changes_visit(&changes, crate, stop_at_one_that_covers, &crate));
        }
        espy_buffer_free(&memory, &changes.boxes.buffer);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_number_of_changes_are_all_covered_and_stay_where_they_are)};
    select_tests(argc, argv);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
