/* Prints each section's figures as a Markdown table, and keeps the text for the results file. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "figures.h"

/* Shows the row that is being timed, on a terminal. */
void show_progress(void);

void report_open(const options *o);

/* `row_headings` names the cells that begin_row gave, with " | " between. */
void report_table(const char *title, const char *about, const char *row_headings, figure_list figures);

/* Prints the targets, and writes results.md into the output folder if there is one. */
void report_close(const options *o);

typedef struct short_text {
    char text[32];
} short_text;

/* A value with its unit, as in the tables. Use it as formatted(RATIO, 2).text. */
short_text formatted(quantity unit, double value);

#endif
