#include "figures.h"
#include "support.h"
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_FIGURES = 4096 };

/* In memory that the processes share. */
static struct ledger {
    int count;
    figure items[MAX_FIGURES];
} * ledger;

static char row[sizeof ledger->items->row];
static int run;

static int by_value(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double median_of_sorted(const double *values, int count)
{
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

timing summarise(double *samples, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++) sum += samples[i];
    qsort(samples, (size_t)count, sizeof *samples, by_value);
    return (timing){median_of_sorted(samples, count), sum / count, samples[count > 1 ? count - 2 : 0]};
}

double figure_median(const figure *f) { return median_of_sorted(f->values, f->runs); }

void begin_row(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row, sizeof row, format, arguments);
    va_end(arguments);
}

const char *current_row(void) { return row; }

void record_with_target(const char *column, quantity unit, double value, target aim)
{
    if (ledger->count == MAX_FIGURES) fail("a section has over %d figures", MAX_FIGURES);
    figure *f = &ledger->items[ledger->count++];
    snprintf(f->row, sizeof f->row, "%s", row);
    snprintf(f->column, sizeof f->column, "%s", column);
    f->unit = unit;
    f->aim = aim;
    f->values[run] = value;
    f->runs = run + 1;
}

void record(const char *column, quantity unit, double value)
{
    record_with_target(column, unit, value, (target){NO_TARGET, 0});
}

static void run_in_new_process(section_fn *section, const options *o)
{
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        section(o);
        exit(EXIT_SUCCESS);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) != child || status != 0) fail("a run did not finish");
}

figure_list gather_figures(section_fn *section, const options *o)
{
    if (!ledger) ledger = mmap(NULL, sizeof *ledger, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (ledger == MAP_FAILED) fail("out of memory");
    for (run = 0; run < o->runs; run++) {
        ledger->count = 0;
        run_in_new_process(section, o);
    }
    for (figure *f = ledger->items; f < ledger->items + ledger->count; f++)
        qsort(f->values, (size_t)f->runs, sizeof *f->values, by_value);
    return (figure_list){ledger->items, ledger->count};
}
