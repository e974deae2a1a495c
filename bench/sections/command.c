/* `espy run` on a large scene, from start to exit. */
#include "harness/files.h"
#include "sections.h"
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SCENE_STEPS = 10, REPEATS = 3 };

static output write_scene(const options *o, int size)
{
    crowd c = crowd_make(BATTLE, size, o->seed);
    output scene = output_open(BENCH_SCRATCH, "large-scene.json");
    fputs("{\"units\": [", scene.file);
    for (int i = 0; i < size; i++)
        fprintf(scene.file,
                "%s\n{\"name\": \"u%d\", \"at\": [%g, %g], \"radius\": %g, \"layers\": [\"%u\"], \"sensors\": "
                "[{\"name\": \"s%d\", \"range\": %g, \"aspect\": %g, \"detects\": [\"%u\"]}]}",
                i ? "," : "", i, c.position[i].x, c.position[i].y, c.radius[i], c.layer[i], i, c.sensors[i].range,
                c.sensors[i].aspect, c.sensors[i].detects);
    fputs("],\n\"steps\": [", scene.file);
    for (int step = 0; step < SCENE_STEPS; step++) {
        crowd_move(&c);
        fputs(step ? ", [" : "[", scene.file);
        for (int i = 0; i < size; i++)
            fprintf(scene.file, "%s\n{\"move\": \"u%d\", \"to\": [%g, %g]}", i ? "," : "", i, c.position[i].x,
                    c.position[i].y);
        fputs("]", scene.file);
    }
    fputs("]}\n", scene.file);
    output_close(&scene);
    crowd_free(&c);
    return scene;
}

static double time_command(char *const arguments[])
{
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    double times[REPEATS];
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        double start = wall_seconds();
        pid_t child;
        int status;
        if (posix_spawn(&child, BENCH_COMMAND, &quiet, NULL, arguments, (char *[]){NULL}) != 0 ||
            waitpid(child, &status, 0) != child || status != 0)
            fail("%s failed", BENCH_COMMAND);
        times[repeat] = wall_seconds() - start;
    }
    posix_spawn_file_actions_destroy(&quiet);
    return summarise(times, REPEATS).median;
}

static void run_command(const options *o)
{
    for (const int *size = o->sizes; *size; size++) {
        begin_row("%d", *size);
        show_progress();
        output scene = write_scene(o, *size);
        char picture[] = BENCH_SCRATCH "/large-scene.svg";
        record("as text", SECONDS, time_command((char *[]){"espy", "run", scene.path, NULL}));
        record("with --json", SECONDS, time_command((char *[]){"espy", "run", scene.path, "--json", NULL}));
        record("with --svg", SECONDS, time_command((char *[]){"espy", "run", scene.path, "--svg", picture, NULL}));
        remove(scene.path);
        remove(picture);
    }
}

const section command_section = {
    .name = "command",
    .title = "The command",
    .about = "`espy run` on a scene of the battle crowd, in which everyone moves in each of 10 steps.",
    .row_headings = "units",
    .run = run_command,
    .sizes = {1000, 10000},
    .steps = 1,
    .runs = 1,
};
