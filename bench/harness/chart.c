#include "chart.h"
#include "crowd/crowd.h"
#include "files.h"
#include "report.h"

enum { CROWDS = HORDE + 1, PANELS = 2 };
enum { MARGIN = 24, HEADING = 80, PANEL_WIDTH = 430, PANEL_HEADING = 30, CROWD_HEIGHT = 54, BAR_HEIGHT = 20 };
enum { NAME_WIDTH = 64, LONGEST_BAR = 210 };

static const struct {
    const char *frame, *title, *about;
} panels[PANELS] = {{"game", "Game frame", "20 Hz, with targets, births and deaths"},
                    {"steady", "Steady frame", "moves and events"}};

typedef struct result {
    double espy_seconds, grid_seconds, speed;
} result;

/* NULL if it was not measured. */
static const figure *find(figure_list figures, crowd_kind kind, const char *frame, const char *column)
{
    char row[sizeof figures.items->row];
    snprintf(row, sizeof row, "%s | %s | 20000", crowd_name(kind), frame);
    for (const figure *f = figures.items; f < figures.items + figures.count; f++)
        if (strcmp(f->row, row) == 0 && strcmp(f->column, column) == 0) return f;
    return NULL;
}

/* Leaves the bar's label open. */
static void write_bar(FILE *svg, int top, double width, const char *colour, const char *name, double seconds)
{
    fprintf(svg, "<rect x='%d' y='%d' width='%.1f' height='%d' rx='2' fill='%s'/>\n", NAME_WIDTH, top, width,
            BAR_HEIGHT - 2, colour);
    fprintf(svg, "<text x='%.1f' y='%d'>%s, %s", NAME_WIDTH + width + 6, top + 14, name,
            formatted(SECONDS, seconds).text);
}

static void write_panel(FILE *svg, int panel, const result results[CROWDS], double grid_width)
{
    fprintf(svg, "<g transform='translate(%d %d)'>\n", MARGIN + panel * PANEL_WIDTH, HEADING);
    fprintf(svg, "<text y='14'><tspan font-size='15' font-weight='bold'>%s</tspan>: %s</text>\n", panels[panel].title,
            panels[panel].about);
    for (crowd_kind kind = BATTLE; kind <= HORDE; kind++) {
        int top = PANEL_HEADING + (int)kind * CROWD_HEIGHT;
        result r = results[kind];
        fprintf(svg, "<text y='%d'>%s</text>\n", top + BAR_HEIGHT + 3, crowd_name(kind));
        write_bar(svg, top, grid_width * r.speed, "#0f8b7d", "Espy", r.espy_seconds);
        fprintf(svg, "<tspan dx='6' font-weight='bold'>%s</tspan></text>\n", formatted(RATIO, r.speed).text);
        write_bar(svg, top + BAR_HEIGHT, grid_width, "#a5afbb", "grid", r.grid_seconds);
        fputs("</text>\n", svg);
    }
    fputs("</g>\n", svg);
}

void chart_write(const char *folder, figure_list frames)
{
    result results[PANELS][CROWDS];
    double top_speed = 1;
    for (int panel = 0; panel < PANELS; panel++) {
        for (crowd_kind kind = BATTLE; kind <= HORDE; kind++) {
            const char *frame = panels[panel].frame;
            const figure *speed = find(frames, kind, frame, SPEED_COLUMN);
            if (!speed) return;
            results[panel][kind] =
                (result){figure_median(find(frames, kind, frame, ESPY_COLUMN)),
                         figure_median(find(frames, kind, frame, GRID_COLUMN)), figure_median(speed)};
            top_speed = fmax(top_speed, figure_median(speed));
        }
    }
    int width = MARGIN + PANELS * PANEL_WIDTH, height = HEADING + PANEL_HEADING + CROWDS * CROWD_HEIGHT + 8;
    output svg = output_open(folder, "chart.svg");
    fprintf(
        svg.file,
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' width='%d' font-family='sans-serif' "
        "font-size='13' fill='#1d242c'>\n<rect width='100%%' height='100%%' rx='8' fill='#fff'/>\n"
        "<text x='%d' y='34' font-size='18' font-weight='bold'>Speed against a tuned grid: longer is faster</text>\n"
        "<text x='%d' y='55' fill='#66707c'>20,000 units on one thread. Each time and ratio is of median frames, and "
        "is the median of %d processes.</text>\n",
        width, height, width, MARGIN, MARGIN, frames.items->runs);
    for (int panel = 0; panel < PANELS; panel++) write_panel(svg.file, panel, results[panel], LONGEST_BAR / top_speed);
    fputs("</svg>\n", svg.file);
    output_close(&svg);
    printf("\nWrote %s\n", svg.path);
}
