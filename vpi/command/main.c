/* The gamevpi command: from a project's folder to its picture. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/job.h"
#include "command/marking/class.h"
#include "command/reload.h"
#include "command/tool.h"
#include "command/usage.h"

/* The work folder's name goes into Verilog and into iverilog's shell commands, unquoted. */
static bool is_plain_path(const char *path)
{
    for (const char *at = path; *at; at++)
        if (*at < ' ' || *at > '~' || strchr("\"\\$`", *at))
            return false;
    return *path == '/';
}

static char *make_work_folder(struct error *error)
{
    const char *temporary = getenv("TMPDIR");
    if (!temporary || !is_plain_path(temporary))
        temporary = "/tmp";
    char *work = string_format("%s/gamevpi-XXXXXX", temporary);
    if (mkdtemp(work))
        return work;
    error_format(error, "cannot make %s: %s", work, strerror(errno));
    return NULL;
}

static const char *work_folder;
static pid_t owner;

/* Forked children run this exit handler too, and must leave the folder alone. */
static void remove_work_folder(void)
{
    if (getpid() == owner)
        folder_remove(work_folder);
}

static int fail(const char *message)
{
    printf("gamevpi: ERROR: %s\n", message);
    return EXIT_FAILURE;
}

int main(int count, char **arguments)
{
    (void)count;
    static struct request request;
    request = request_parse(arguments);
    if (!request.problem && request.about != ABOUT_NOTHING) {
        usage_print(request.about);
        return EXIT_SUCCESS;
    }
    /* A bad command line still writes the reports that it asks for, so that stale ones are
     * replaced. */
    if (request.problem && !options_any(&request.options, OPTIONS(OPT_JUNIT, OPT_REPORT)))
        return fail(request.problem);
    struct error error;
    const char *plugin_folder = tool_find_plugin(arguments[0], &error);
    work_folder = plugin_folder ? make_work_folder(&error) : NULL;
    if (!work_folder)
        return fail(error.message);
    owner = getpid();
    atexit(remove_work_folder);
    tool_catch_signals();
    if (request.is_each && !request.problem)
        return class_mark(&request, plugin_folder, work_folder);
    if (request.is_watching && !request.is_each)
        return reload_on_save(&request, plugin_folder, work_folder);
    if (!job_prepare(work_folder))
        return EXIT_FAILURE;
    return job_run(&request, plugin_folder, work_folder);
}
