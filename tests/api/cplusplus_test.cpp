// The headers compile as strict C++11, and link with C names.
#include <espy/espy.h>

#include <cstring>
#include <memory>

int main()
{
    espy_world *made = nullptr;
    if (espy_world_create(nullptr, &made) != ESPY_OK) return 1;
    const std::unique_ptr<espy_world, decltype(&espy_world_destroy)> world(made, espy_world_destroy);

    espy_unit archer{}, enemy{};
    espy_sensor bow{};
    espy_wall wall{};
    espy_sensor_def def = espy_default_sensor_def();
    def.shape = espy_ellipse(10, 5);
    espy_canvas canvas = espy_default_canvas();
    const espy_query query = espy_query_at(def.shape, {0, 0});
    size_t found = 0;
    const bool failed = espy_unit_add(made, {0, 0}, nullptr, &archer) || espy_unit_add(made, {3, 0}, nullptr, &enemy) ||
                        espy_sensor_add(made, archer, &def, &bow) ||
                        espy_wall_add_box(made, {5, 5}, {6, 6}, nullptr, &wall) || espy_world_step(made, 1) ||
                        espy_query_count(made, &query, &found) || espy_draw_sensor(made, bow, &canvas);
    if (failed || found != 2 || espy_world_events(made).count != 2 || !espy_version()) return 1;

    const espy_event &first = espy_world_events(made).items[0];
    return std::strcmp(espy_event_type_name(first.type), "enter") != 0 ||
           std::strcmp(espy_reason_name(first.reason), "none") != 0;
}
