#include "report.h"
#include "files.h"
#include "support.h"
#include <string.h>
#include <unistd.h>

enum { MAX_COLUMNS = 16 };

typedef struct memory_file {
    FILE *file;
    char *text;
    size_t size;
} memory_file;

static memory_file tables, targets;
static size_t printed;
static int target_count, met_count;

static void clear_progress(void)
{
    if (isatty(STDERR_FILENO)) fputs("\r\033[K", stderr);
}

void show_progress(void)
{
    clear_progress();
    if (isatty(STDERR_FILENO)) fputs(current_row(), stderr);
}

/* Three digits and a unit. */
static short_text duration(double seconds)
{
    static const char *const units[] = {"s", "ms", "µs", "ns"};
    double amount = seconds < 0 ? -seconds : seconds;
    int unit = 0;
    for (; amount < 0.9995 && unit < COUNT_OF(units) - 1; unit++) amount *= 1000;
    int decimals = (amount < 9.995) + (amount < 99.95);
    short_text result;
    snprintf(result.text, sizeof result.text, "%s%.*f %s", seconds < 0 ? "-" : "", decimals, amount, units[unit]);
    return result;
}

short_text formatted(quantity unit, double value)
{
    short_text result;
    switch (unit) {
    case SECONDS: return duration(value);
    case RATIO: snprintf(result.text, sizeof result.text, "%.*f×", value < 9.995 ? 2 : 1, value); break;
    case SHARE: snprintf(result.text, sizeof result.text, "%.1f%%", 100 * value); break;
    default: snprintf(result.text, sizeof result.text, "%.0f", value); break;
    }
    return result;
}

/* Ends a line of headings, and draws the rule under it. */
static void write_rule(int cells)
{
    fputs("\n|", tables.file);
    for (int i = 0; i < cells; i++) fputs("---|", tables.file);
    fputs("\n", tables.file);
}

static void print_new_text(void)
{
    fflush(tables.file);
    clear_progress();
    fputs(tables.text + printed, stdout);
    fflush(stdout);
    printed = tables.size;
}

void report_open(const options *o)
{
    tables.file = allocated(open_memstream(&tables.text, &tables.size));
    targets.file = allocated(open_memstream(&targets.text, &targets.size));
    espy_world *world;
    espy_world_info info;
    must(espy_world_create(NULL, &world));
    must(espy_world_get_info(world, &info));
    espy_world_destroy(world);
    fprintf(tables.file, "# Benchmark\n\nEspy %s on %s; %s; %s; seed %llu; %s time.\n", espy_version(),
            espy_simd_name(info.simd), BENCH_PROCESSOR, BENCH_COMPILER, (unsigned long long)o->seed,
            o->cpu_time ? "thread CPU" : "wall-clock");
}

static void add_target(const char *title, const figure *f)
{
    double measured = figure_median(f);
    bool met = f->aim.kind == AT_LEAST ? measured >= f->aim.goal : measured <= f->aim.goal;
    fprintf(targets.file, "| %s: ", title);
    for (const char *letter = f->row; *letter; letter++) {
        bool before_bar = strncmp(letter, " |", 2) == 0;
        if (*letter != '|') fputc(before_bar ? ',' : *letter, targets.file);
    }
    fprintf(targets.file, " | %s | at %s %s | %s | %s to %s | %s |\n", f->column,
            f->aim.kind == AT_LEAST ? "least" : "most", formatted(f->unit, f->aim.goal).text,
            formatted(f->unit, measured).text, formatted(f->unit, f->values[0]).text,
            formatted(f->unit, f->values[f->runs - 1]).text, met ? "met" : "**missed**");
    target_count++;
    met_count += met;
}

typedef struct column_list {
    const char *names[MAX_COLUMNS];
    int count;
} column_list;

/* Adds the column if it is new. */
static int column_number(column_list *columns, const char *name)
{
    for (int i = 0; i < columns->count; i++)
        if (strcmp(columns->names[i], name) == 0) return i;
    if (columns->count == MAX_COLUMNS) fail("a table has over %d columns", MAX_COLUMNS);
    columns->names[columns->count] = name;
    return columns->count++;
}

/* Returns the first figure of the next row. */
static const figure *write_row(const figure *first, const figure *end, column_list *columns)
{
    short_text cells[MAX_COLUMNS] = {0};
    const figure *f = first;
    for (; f < end && strcmp(f->row, first->row) == 0; f++)
        cells[column_number(columns, f->column)] = formatted(f->unit, figure_median(f));
    fprintf(tables.file, "| %s |", first->row);
    for (int i = 0; i < columns->count; i++) fprintf(tables.file, " %s |", cells[i].text);
    fputs("\n", tables.file);
    return f;
}

void report_table(const char *title, const char *about, const char *row_headings, figure_list figures)
{
    if (figures.count == 0) return;
    const figure *end = figures.items + figures.count;
    column_list columns = {0};
    for (const figure *f = figures.items; f < end; f++) {
        column_number(&columns, f->column);
        if (f->aim.kind != NO_TARGET) add_target(title, f);
    }
    fprintf(tables.file, "\n## %s\n\n%s", title, about);
    if (figures.items->runs > 1)
        fprintf(tables.file, " Each figure is the median of %d processes.", figures.items->runs);
    fprintf(tables.file, "\n\n| %s |", row_headings);
    for (int i = 0; i < columns.count; i++) fprintf(tables.file, " %s |", columns.names[i]);
    int cells = 1 + columns.count;
    for (const char *letter = row_headings; *letter; letter++) cells += *letter == '|';
    write_rule(cells);
    for (const figure *f = figures.items; f < end;) f = write_row(f, end, &columns);
    print_new_text();
}

void report_close(const options *o)
{
    fclose(targets.file);
    if (target_count > 0) {
        fprintf(tables.file, "\n## Targets\n\n%d of %d are met.\n\n", met_count, target_count);
        fputs("| case | figure | target | measured | over the processes | result |", tables.file);
        write_rule(6);
        fputs(targets.text, tables.file);
        print_new_text();
    }
    fclose(tables.file);
    if (o->out) {
        output results = output_open(o->out, "results.md");
        fputs(tables.text, results.file);
        output_close(&results);
        printf("\nWrote %s\n", results.path);
    }
    free(tables.text);
    free(targets.text);
}
