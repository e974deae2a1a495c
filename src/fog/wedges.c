/* Marks the centres in front of one stretch of a horizon, row by row.
 *
 * A wedge of up to a quarter turn is what lies within three lines: its two sides, and its wall. On each row they leave
 * one run of columns. Moved outward by the leeway, they give the centres that may be clear, and moved inward, those
 * that surely are. The few between the two are on a shadow's edge or a wall, and are tested one by one. */
#include "fog/fog.h"

/* A line, as the column at which it crosses each row. */
typedef struct wedge_bound {
    espy_crossing at_row_zero;
    double per_row;
} wedge_bound;

typedef struct fog_wedge {
    wedge_bound bounds[7]; /* its three lines, and a polygon's four */
    int bound_count;
    espy_interval columns, rows; /* its box */
} fog_wedge;

/* Keeps to the points p of the frame for which dot(normal, p) >= least. */
static void bound_wedge(const espy_fog_view *view, fog_wedge *wedge, espy_dvec normal, double least)
{
    const espy_lattice *lattice = &view->fog->lattice;
    espy_dvec on_ground = espy_rotated(normal, view->frame.facing);
    espy_dvec in_world = {on_ground.x, on_ground.y * view->frame.y_scale};
    double slack = view->leeway * espy_length(in_world);
    espy_dvec to_row_zero = espy_sub(espy_lattice_point(lattice, (espy_dvec){0, 0.5}), espy_widen(view->frame.origin));
    double per_column = espy_dot(in_world, espy_widen(lattice->grid.column_axis));
    double per_row = espy_dot(in_world, espy_widen(lattice->grid.row_axis));
    espy_crossing crossing = espy_crossing_of(espy_dot(in_world, to_row_zero) - least, per_column, slack);
    wedge->bounds[wedge->bound_count++] = (wedge_bound){crossing, -per_row * crossing.per_value};
}

/* A beam, or a zone away from the eye, fills little of its range. So this keeps to the polygon's bounds. */
static void bound_wedge_by_polygon(const espy_fog_view *view, fog_wedge *wedge, espy_box bounds)
{
    bound_wedge(view, wedge, (espy_dvec){1, 0}, bounds.min.x);
    bound_wedge(view, wedge, (espy_dvec){0, 1}, bounds.min.y);
    bound_wedge(view, wedge, (espy_dvec){-1, 0}, -bounds.max.x);
    bound_wedge(view, wedge, (espy_dvec){0, -1}, -bounds.max.y);
}

/* Shrinks its box to that of the triangle between the eye and two points of the frame. */
static void box_wedge(const espy_fog_view *view, fog_wedge *wedge, espy_dvec first, espy_dvec last)
{
    const espy_lattice *lattice = &view->fog->lattice;
    espy_dvec eye = espy_lattice_place(lattice, espy_widen(view->frame.origin));
    espy_dvec a = espy_add(eye, espy_lattice_offset(lattice, espy_frame_offset(&view->frame, first)));
    espy_dvec b = espy_add(eye, espy_lattice_offset(lattice, espy_frame_offset(&view->frame, last)));
    espy_interval columns = espy_interval_with(espy_interval_with((espy_interval){eye.x, eye.x}, a.x), b.x);
    espy_interval rows = espy_interval_with(espy_interval_with((espy_interval){eye.y, eye.y}, a.y), b.y);
    columns = espy_interval_grown(columns, view->leeway * espy_taxicab_length(lattice->to_column));
    rows = espy_interval_grown(rows, view->leeway * espy_taxicab_length(lattice->to_row));
    wedge->columns = espy_interval_overlap(wedge->columns, columns);
    wedge->rows = espy_interval_overlap(wedge->rows, rows);
}

static void reveal_wedge_row(const espy_fog_view *view, const fog_wedge *wedge, int32_t row)
{
    const espy_fog *fog = view->fog;
    espy_interval possible = wedge->columns;
    espy_interval certain = wedge->bound_count && !view->is_short ? wedge->columns : ESPY_NO_INTERVAL;
    for (int i = 0; i < wedge->bound_count; i++) {
        const wedge_bound *bound = &wedge->bounds[i];
        espy_keep_above(&bound->at_row_zero, bound->at_row_zero.place + bound->per_row * row, &possible, &certain);
    }
    espy_cell_run run = espy_centres_in(possible, fog->lattice.grid.columns);
    espy_cell_run clear = espy_centres_in(certain, fog->lattice.grid.columns);
    uint8_t *cells = espy_fog_row(fog, row);
    for (int32_t column = run.first; column < run.end; column++) {
        if ((cells[column] & fog->mark) == fog->mark) continue;
        espy_vec2 centre = espy_cell_centre(fog, column, row);
        bool is_clear = column >= clear.first && column < clear.end;
        if (is_clear ? espy_fog_eye_covers(view->eye, centre) : espy_fog_eye_sees(view->eye, centre))
            cells[column] |= fog->mark;
    }
}

/* The chord between two directions of length 1 passes cos(half their angle) from the eye, and the square of that is
 * (1 + their dot product) / 2. So at range / that cosine, it clears the range. */
static fog_wedge wedge_between(const espy_fog_view *view, const espy_stretch *stretch, double from, double to)
{
    fog_wedge wedge = {.columns = ESPY_WHOLE_LINE, .rows = ESPY_WHOLE_LINE};
    espy_dvec first = espy_normalise(espy_bearing_direction(from));
    espy_dvec last = espy_normalise(espy_bearing_direction(to));
    if (espy_stretch_is_at_eye(stretch)) {
        box_wedge(view, &wedge, (espy_dvec){0, 0}, (espy_dvec){0, 0});
        return wedge;
    }
    double length = view->frame.range / sqrt((1 + espy_dot(first, last)) / 2);
    box_wedge(view, &wedge, espy_scale(first, length), espy_scale(last, length));
    bound_wedge(view, &wedge, (espy_dvec){-first.y, first.x}, 0);
    bound_wedge(view, &wedge, (espy_dvec){last.y, -last.x}, 0);
    const espy_area *area = &view->eye->posed.area;
    if (espy_area_is_polygon(area)) bound_wedge_by_polygon(view, &wedge, area->bounds);
    if (espy_stretch_is_open(stretch)) return wedge;

    bound_wedge(view, &wedge, espy_scale(stretch->line, -1), -1);
    /* A wall that is seen almost edge on has no accurate distance along a side, so it gives no box. */
    double first_nearness = espy_dot(stretch->line, first);
    double last_nearness = espy_dot(stretch->line, last);
    if (espy_min(first_nearness, last_nearness) > 1e-3 * espy_taxicab_length(stretch->line))
        box_wedge(view, &wedge, espy_scale(first, 1 / first_nearness), espy_scale(last, 1 / last_nearness));
    return wedge;
}

void espy_reveal_wedge(const espy_fog_view *view, const espy_stretch *stretch)
{
    int parts = 1 + (int)((stretch->to - stretch->from) / ESPY_QUARTER_TURN);
    double width = (stretch->to - stretch->from) / parts;
    for (int part = 0; part < parts; part++) {
        double from = stretch->from + part * width;
        fog_wedge wedge = wedge_between(view, stretch, from, espy_min(from + width, stretch->to));
        espy_cell_run rows = espy_centres_in(wedge.rows, view->fog->lattice.grid.rows);
        for (int32_t row = rows.first; row < rows.end; row++) reveal_wedge_row(view, &wedge, row);
    }
}
