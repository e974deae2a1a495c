/* The benchmark's command line. */
#include "harness/chart.h"
#include "sections/sections.h"
#include <getopt.h>
#include <string.h>

static const struct section {
    const char *name;
    section_fn *run;
    int sizes[MAX_SIZES + 1];
    int steps; /* enough to take in the work that Espy does only now and then */
    const char *cases;
} sections[] = {
    {"crowds", bench_crowds, {10000, 100000}, 200, "battle stealth horde islands"},
    {"small", bench_small, {10, 100, 1000}, 1000, "battle stealth horde islands"},
    {"walls", bench_dungeon, {1000, 100000}, 200, "dungeon"},
    {"sse2", bench_sse2, {10000, 100000}, 60, "battle stealth horde islands"},
    {"million", bench_million, {1000000}, 60, "battle stealth horde islands"},
    {"threads", bench_threads, {100000}, 100, "battle stealth horde islands dungeon"},
    {"memory", bench_memory, {10000, 100000}, 100, "battle stealth horde islands dungeon"},
    {"cliffs", bench_cliffs, {10000, 100000}, 200, "outlier giants bullets churn layers aspects friends snaps"},
    {"still", bench_still, {10000, 100000}, 100, "battle stealth"},
    {"single-calls", bench_single_calls, {10000, 100000}, 100, "battle stealth horde islands"},
    {"single-file", bench_single_file, {10000}, 300, "battle stealth horde islands dungeon"},
    {"queries", bench_queries, {1000, 100000}, 20, "radius nearest nearest-8"},
    {"regions", bench_regions, {1000, 100000}, 200, ""},
    {"edges", bench_edges, {10000, 100000}, 1, "posts room rooms crossing spokes tangents"},
    {"copy", bench_copy, {10000, 100000}, 40, "battle stealth horde islands dungeon"},
    {"calls", bench_calls, {100000}, 1, ""},
    {"command", bench_command, {1000, 10000}, 1, ""},
};

static void print_help(void)
{
    puts("Usage: espy_bench [OPTION]... [SECTION]... [CASE]... [SIZE]...\n"
         "With no section, case or size, it runs them all. Example: espy_bench crowds battle 100000 --alone\n\n"
         "  --seed N        for the crowds; 1 by default\n"
         "  --steps N       how many steps to time, after 4 to warm up\n"
         "  --alone         run only Espy's case, as for a profiler\n"
         "  --no-libraries  leave out the slow contenders, and keep the grid\n"
         "  --cpu-time      use the thread's CPU time, which suffers less on a busy machine\n"
         "  --out FOLDER    write results.md and chart.svg there\n\n"
         "Sections and their cases:");
    for (int i = 0; i < COUNT_OF(sections); i++) printf("  %-14s  %s\n", sections[i].name, sections[i].cases);
}

static int parse_number(const char *text, int limit)
{
    char *end;
    long number = strtol(text, &end, 10);
    if (*end || number < 1 || number > limit) fail("%s is not a whole number from 1 to %d", text, limit);
    return (int)number;
}

static void parse_flags(int argc, char **argv, options *o)
{
    static const struct option flags[] = {
        {"seed", required_argument, NULL, 's'}, {"steps", required_argument, NULL, 'n'},
        {"alone", no_argument, NULL, 'a'},      {"no-libraries", no_argument, NULL, 'l'},
        {"cpu-time", no_argument, NULL, 'c'},   {"out", required_argument, NULL, 'o'},
        {"help", no_argument, NULL, 'h'},       {0},
    };
    for (int flag; (flag = getopt_long(argc, argv, "h", flags, NULL)) != -1;) {
        switch (flag) {
        case 's': o->seed = (uint64_t)parse_number(optarg, INT32_MAX); break;
        case 'n': o->steps = parse_number(optarg, 10000000); break;
        case 'a': o->alone = true; break;
        case 'l': o->no_libraries = true; break;
        case 'c': o->cpu_time = true; break;
        case 'o': o->out = optarg; break;
        case 'h': print_help(); exit(EXIT_SUCCESS);
        default: fail("see --help");
        }
    }
}

static bool has_word(const char *words, const char *word)
{
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (length == strlen(word) && strncmp(words, word, length) == 0) return true;
    }
    return false;
}

/* Sorts the words into sections, cases and sizes. Returns a bit for each section to run. */
static unsigned parse_words(char **words, options *o)
{
    unsigned chosen = 0;
    int size_count = 0, case_count = 0;
    for (; *words; words++) {
        unsigned named = 0;
        bool is_case = false;
        for (int i = 0; i < COUNT_OF(sections); i++) {
            named |= (unsigned)(strcmp(sections[i].name, *words) == 0) << i;
            is_case |= has_word(sections[i].cases, *words);
        }
        chosen |= named;
        if (is_case) o->cases[case_count++] = *words;
        if (named || is_case) continue;
        if (**words < '0' || **words > '9') fail("there is no section or case named %s; see --help", *words);
        if (size_count == MAX_SIZES) fail("give at most %d sizes", MAX_SIZES);
        o->sizes[size_count++] = parse_number(*words, ESPY_MAX_COUNT);
    }
    return chosen ? chosen : ~0u;
}

bool wanted(const options *o, const char *name)
{
    for (char **word = o->cases; *word; word++)
        if (strcmp(*word, name) == 0) return true;
    return !*o->cases;
}

static void run_section(const struct section *section, options o, bool was_named)
{
    /* Naming one section's case does not empty the other sections that were named. */
    static char *all_cases[] = {NULL};
    bool has_case = false;
    for (char **word = o.cases; *word; word++) has_case |= has_word(section->cases, *word);
    if (*o.cases && !has_case && !was_named) return;
    if (!has_case) o.cases = all_cases;
    if (!o.sizes[0]) memcpy(o.sizes, section->sizes, sizeof o.sizes);
    if (!o.steps) o.steps = section->steps;
    section->run(&o);
}

int main(int argc, char **argv)
{
    options o = {.seed = 1, .cases = NEW(char *, argc)};
    parse_flags(argc, argv, &o);
    unsigned chosen = parse_words(argv + optind, &o);
    report_open(&o);
    for (int i = 0; i < COUNT_OF(sections); i++)
        if (chosen >> i & 1) run_section(&sections[i], o, chosen != ~0u);
    report_close(&o);
    if (o.out) chart_write(o.out);
    free(o.cases);
    return EXIT_SUCCESS;
}
