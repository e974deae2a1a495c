/* Makes the pictures of docs/rules.md from the library's own outlines and events. Usage: pictures FOLDER */
#include <espy/espy.h>
#include <stdio.h>
#include <stdlib.h>

#define BLUE "#6ebeff"
#define GREEN "#5ee6aa"
#define RED "#ff6b66"
#define YELLOW "#ffd15c"
#define GREY "#8a93ad"

static FILE *svg;
static espy_world *world;
static espy_canvas canvas;

static void require(bool holds, const char *failure)
{
    if (holds) return;
    fprintf(stderr, "pictures: %s\n", failure);
    exit(EXIT_FAILURE);
}

static void must(espy_status status) { require(status == ESPY_OK, espy_status_message(status)); }

static espy_vec2 at(float x, float y) { return (espy_vec2){x, y}; }

static void label(float x, float y, const char *text)
{
    fprintf(svg, "<text x='%.1f' y='%.1f' fill='#e8eaf2'>%s</text>\n", x, y, text);
}

static void disc(espy_vec2 centre, float radius, const char *colour)
{
    fprintf(svg, "<circle cx='%.1f' cy='%.1f' r='%g' fill='%s'/>\n", centre.x, centre.y, radius, colour);
}

static void line(espy_vec2 from, espy_vec2 to, const char *colour, bool dashed)
{
    fprintf(svg, "<path d='M%.1f %.1f %.1f %.1f' stroke='%s'%s/>\n", from.x, from.y, to.x, to.y, colour,
            dashed ? " stroke-dasharray='3 6'" : "");
}

static void paint_canvas(const char *colour, const char *style)
{
    fprintf(svg, "<path stroke='%s' fill='%s' %s d='", colour, colour, style);
    for (const espy_figure *figure = canvas.figures; figure < canvas.figures + canvas.figure_count; figure++) {
        const espy_vec2 *points = canvas.points + figure->first_point;
        for (uint32_t i = 0; i < figure->point_count; i++)
            fprintf(svg, "%c%.1f %.1f", i ? ' ' : 'M', points[i].x, points[i].y);
    }
    fputs("'/>\n", svg);
}

static espy_unit add_unit(espy_vec2 position, float radius)
{
    espy_unit_def def = espy_default_unit_def();
    def.radius = radius;
    espy_unit unit;
    must(espy_unit_add(world, position, &def, &unit));
    return unit;
}

static espy_sensor add_sensor(espy_vec2 position, const espy_sensor_def *def)
{
    espy_sensor sensor;
    must(espy_sensor_add(world, add_unit(position, 0), def, &sensor));
    return sensor;
}

static void paint_sensor(espy_sensor sensor, const char *colour)
{
    must(espy_draw_sensor(world, sensor, &canvas));
    paint_canvas(colour, "fill-opacity='.18'");
    disc(canvas.figures[0].origin, 5, colour);
}

static void shapes(void)
{
    static const struct {
        espy_shape shape;
        const char *name, *fields;
    } gallery[] = {{{62, 1, 360, 0}, "Circle", "range"},
                   {{62, 0.5F, 360, 0}, "Attack ellipse", "aspect 0.5"},
                   {{62, 1, 90, 0}, "Vision cone", "fov 90"},
                   {{62, 0.5F, 90, 0}, "Isometric cone", "aspect 0.5, fov 90"},
                   {{62, 1, 270, 25}, "With a hole", "fov 270, min_range"}};
    for (int i = 0; i < 5; i++) {
        espy_vec2 centre = at(84 + 148 * i, 90);
        must(espy_draw_shape(gallery[i].shape, (espy_pose){centre, {0, -1}}, &canvas));
        paint_canvas(BLUE, "fill-opacity='.18'");
        disc(centre, 4, BLUE);
        label(centre.x, 182, gallery[i].name);
        fprintf(svg, "<text x='%g' y='202' fill='" GREY "'>%s</text>\n", centre.x, gallery[i].fields);
    }
}

static void paint_body(espy_vec2 position, const espy_vec2 *points, size_t count, float radius, const char *name)
{
    espy_unit_def def = espy_default_unit_def();
    def.radius = radius;
    espy_unit unit;
    must(espy_outline_add_body(world, points, count, &def.body));
    must(espy_unit_add(world, position, &def, &unit));
    must(espy_draw_unit(world, unit, &canvas));
    paint_canvas(GREEN, "fill-opacity='.18'");
    disc(position, 4, GREEN);
    label(position.x, 192, name);
}

static void outlines(void)
{
    espy_wall wall;
    must(espy_wall_add_polyline(world, (espy_vec2[]){{96, 52}, {114, 82}}, 2, NULL, &wall));
    espy_sensor_def def = espy_default_sensor_def();
    def.beam = (espy_beam){150, 44};
    def.angle = -40;
    paint_sensor(add_sensor(at(34, 140), &def), BLUE);
    line(at(96, 52), at(114, 82), "#e8eaf2", false);
    label(90, 192, "Beam, cut by a wall");

    const espy_vec2 room[] = {{-20, 20}, {-20, -90}, {25, -90}, {25, -25}, {90, -25}, {90, 20}};
    espy_outline zone;
    must(espy_outline_add_zone(world, room, 6, &zone));
    def = espy_default_zone_def(zone);
    paint_sensor(add_sensor(at(210, 130), &def), BLUE);
    label(245, 192, "Zone");

    paint_body(at(390, 95), (espy_vec2[]){{-50, -28}, {50, -28}, {50, 28}, {-50, 28}}, 4, 0, "Box");
    paint_body(at(525, 95), (espy_vec2[]){{-25, 35}, {25, -35}}, 2, 20, "Capsule");
    paint_body(at(672, 95), (espy_vec2[]){{20, 30}, {60, 10}, {-20, -30}, {-60, -10}}, 4, 8, "Rounded polygon");
}

static void walls(void)
{
    static const struct {
        espy_vec2 position;
        float radius;
        const char *name;
    } units[] = {{{470, 160}, 0, "seen"},
                 {{500, 76}, 0, "hidden"},
                 {{640, 165}, 20, "body touches"},
                 {{500, 221}, 18, "partly seen"}};
    espy_wall wall;
    must(espy_wall_add_box(world, at(290, 90), at(330, 130), NULL, &wall));
    must(espy_wall_add_polyline(world, (espy_vec2[]){{400, 200}, {400, 240}, {330, 262}}, 3, NULL, &wall));
    espy_sensor_def def = espy_default_sensor_def();
    def.shape = espy_cone(570, 30);
    espy_sensor eye = add_sensor(at(60, 165), &def);
    must(espy_draw_shape(def.shape, (espy_pose){at(60, 165), {1, 0}}, &canvas));
    paint_canvas(YELLOW, "fill-opacity='0' opacity='.4' stroke-dasharray='3 6'");
    paint_sensor(eye, YELLOW);

    espy_view view = espy_default_view();
    view.kinds = ESPY_FIGURE_WALL;
    must(espy_draw_world(world, &view, &canvas));
    paint_canvas("#e8eaf2", "stroke-width='4'");
    for (int i = 0; i < 4; i++) {
        espy_unit unit = add_unit(units[i].position, units[i].radius);
        bool held;
        must(espy_world_step(world, 0));
        must(espy_sensor_holds(world, eye, unit, &held));
        if (units[i].radius > 0)
            disc(units[i].position, units[i].radius, held ? GREEN "' opacity='.4" : GREY "' opacity='.4");
        disc(units[i].position, 5, held ? GREEN : GREY);
        label(units[i].position.x + units[i].radius * 2, units[i].position.y + units[i].radius + 22, units[i].name);
    }
}

/* Sends a unit from one place to another in one step, and marks its events. */
static void cross(espy_vec2 from, espy_vec2 to, bool teleport)
{
    espy_unit unit = add_unit(from, 0);
    must(espy_world_step(world, 0));
    must((teleport ? espy_unit_teleport : espy_unit_move)(world, unit, to));
    must(espy_world_step(world, 0));
    line(from, to, GREY, teleport);
    disc(from, 5, GREY);
    disc(to, 5, GREY);
    label(from.x, from.y - 14, teleport ? "teleport" : "move");
    espy_events events = espy_world_events(world);
    for (const espy_event *event = events.items; event < events.items + events.count; event++) {
        if (event->type != ESPY_ENTER && event->type != ESPY_EXIT) continue;
        espy_vec2 place = at(from.x + (to.x - from.x) * event->time, from.y + (to.y - from.y) * event->time);
        char text[32];
        snprintf(text, sizeof text, "%s at %.2f", espy_event_type_name(event->type), event->time);
        disc(place, 6, event->type == ESPY_ENTER ? GREEN : RED);
        label(place.x + (event->type == ESPY_ENTER ? 52 : 36), place.y + (event->type == ESPY_ENTER ? 20 : -14), text);
    }
}

static void sweep(void)
{
    espy_sensor_def def = espy_default_sensor_def();
    def.shape = espy_ellipse(190, 95);
    def.exit_margin = 40;
    paint_sensor(add_sensor(at(380, 135), &def), BLUE);
    must(espy_draw_shape(espy_ellipse(230, 115), (espy_pose){.position = {380, 135}}, &canvas));
    paint_canvas(BLUE, "fill-opacity='0' stroke-dasharray='3 6'");
    label(580, 240, "exit_margin");
    cross(at(60, 95), at(700, 95), false);
    cross(at(60, 175), at(700, 175), true);
}

enum { CHART_LEFT = 70, CHART_BOTTOM = 170, CHART_TALL = 110, CHART_STEPS = 330 };

/* A unit in the chart of meters, and the two stretches of steps in which it is in view. */
typedef struct intruder {
    const char *name, *colour;
    int views[2][2];
    espy_unit unit;
    espy_vec2 last;
} intruder;

static espy_vec2 on_chart(int step, float level)
{
    return at((float)(CHART_LEFT + 2 * step), CHART_BOTTOM - CHART_TALL * level);
}

static void add_intruder(intruder *who, int row)
{
    who->unit = add_unit(at(9, 0), 0);
    who->last = on_chart(0, 0);
    int y = CHART_BOTTOM + 20 + 20 * row;
    label(CHART_LEFT - 20, (float)y + 5, who->name);
    for (int i = 0; i < 2 && who->views[i][1]; i++)
        fprintf(svg, "<path d='M%g %d H%g' stroke='%s' stroke-width='6'/>\n", on_chart(who->views[i][0], 0).x, y,
                on_chart(who->views[i][1], 0).x, who->colour);
}

static bool is_in_view(const intruder *who, int step)
{
    return (step > who->views[0][0] && step <= who->views[0][1]) ||
           (step > who->views[1][0] && step <= who->views[1][1]);
}

static void awareness(void)
{
    espy_sensor_def def = espy_default_sensor_def();
    def.shape = espy_circle(1);
    def.notice_time = 50;
    def.forget_time = 100;
    espy_sensor eye = add_sensor(at(0, 0), &def);
    intruder intruders[] = {{.name = "A", .colour = GREEN, .views = {{15, 55}}},
                            {.name = "B", .colour = BLUE, .views = {{55, 80}, {110, 185}}}};
    for (int i = 0; i < 2; i++) {
        line(on_chart(0, (float)i), on_chart(CHART_STEPS, (float)i), GREY, true);
        label(CHART_LEFT - 20, on_chart(0, (float)i).y + 5, i ? "1" : "0");
        add_intruder(&intruders[i], i);
    }
    label(on_chart(205, 0).x, CHART_BOTTOM + 45, "in view");
    for (int step = 1; step <= CHART_STEPS; step++) {
        for (intruder *who = intruders; who < intruders + 2; who++)
            must(espy_unit_teleport(world, who->unit, at(is_in_view(who, step) ? 0 : 9, 0)));
        must(espy_world_step(world, 1));
        for (intruder *who = intruders; who < intruders + 2; who++) {
            espy_contact_info contact;
            must(espy_sensor_contact(world, eye, who->unit, &contact));
            espy_vec2 next = on_chart(step, contact.level);
            if (contact.level > 0 || who->last.y < CHART_BOTTOM) line(who->last, next, who->colour, false);
            who->last = next;
        }
        espy_events events = espy_world_events(world);
        for (const espy_event *event = events.items; event < events.items + events.count; event++) {
            if (event->type != ESPY_ALERT && event->type != ESPY_CALM) continue;
            bool is_alert = event->type == ESPY_ALERT;
            espy_vec2 place = on_chart(step, is_alert);
            disc(place, 6, is_alert ? RED : YELLOW);
            const char *alert = ESPY_SAME_HANDLE(event->unit, intruders[0].unit) ? "alert to A" : "alert to B";
            label(place.x + 12, place.y - 14, is_alert ? alert : "calm");
        }
    }
}

static void make_picture(const char *folder, const char *name, int height, void (*paint)(void))
{
    char path[4096];
    require(snprintf(path, sizeof path, "%s/%s.svg", folder, name) < (int)sizeof path, "the path is too long");
    svg = fopen(path, "wb");
    require(svg, "cannot write in that folder");
    fprintf(svg,
            "<svg xmlns='http://www.w3.org/2000/svg' width='760' viewBox='0 0 760 %d' font-family='sans-serif' "
            "font-size='14' "
            "text-anchor='middle' stroke-width='2' stroke-linecap='round' stroke-linejoin='round'>\n"
            "<rect width='760' height='%d' rx='10' fill='#1c1f2c'/>\n",
            height, height);
    must(espy_world_create(NULL, &world));
    paint();
    espy_world_destroy(world);
    fputs("</svg>\n", svg);
    require(fclose(svg) == 0, "cannot write a picture");
}

int main(int argc, char **argv)
{
    static espy_figure figures[16];
    static espy_vec2 points[512];
    require(argc == 2, "give one folder to write in");
    canvas = espy_default_canvas();
    canvas.figures = figures;
    canvas.figure_capacity = sizeof figures / sizeof *figures;
    canvas.points = points;
    canvas.point_capacity = sizeof points / sizeof *points;
    make_picture(argv[1], "shapes", 224, shapes);
    make_picture(argv[1], "outlines", 224, outlines);
    make_picture(argv[1], "walls", 330, walls);
    make_picture(argv[1], "sweep", 270, sweep);
    make_picture(argv[1], "awareness", 234, awareness);
    return EXIT_SUCCESS;
}
