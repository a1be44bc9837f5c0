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

static int print_about(const struct request *request)
{
    struct text text = {0};
    if (request->wants_help)
        usage_add_help(&text);
    else if (request->wants_manual)
        usage_add_manual(&text);
    else
        text_add(&text, "gamevpi " GAMEVPI_VERSION "\n");
    fputs(text.data, stdout);
    return EXIT_SUCCESS;
}

/* Its name is written into Verilog and into iverilog's shell commands, so it must be plain. */
static char *make_work_folder(struct error *error)
{
    const char *temporary = getenv("TMPDIR");
    for (const char *at = temporary; at && *at; at++)
        temporary = *at < ' ' || *at > '~' || strchr("\"\\$`", *at) ? NULL : temporary;
    char *work =
        string_format("%s/gamevpi-XXXXXX", temporary && *temporary == '/' ? temporary : "/tmp");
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

int main(int count, char **arguments)
{
    (void)count;
    static struct request request;
    struct error error;
    request = request_parse(arguments);
    if (!request.problem && (request.wants_help || request.wants_manual || request.wants_version))
        return print_about(&request);
    /* A bad command line still writes the reports that it asks for, so that stale ones are
     * replaced. */
    bool goes_on = !request.problem || option_given(&request.options, OPT_JUNIT) ||
                   option_given(&request.options, OPT_REPORT) ||
                   FAIL(&error, "%s", request.problem);
    const char *plugin_folder = goes_on ? tool_find_plugin(arguments[0], &error) : NULL;
    const char *work = plugin_folder ? make_work_folder(&error) : NULL;
    if (!work) {
        printf("gamevpi: ERROR: %s\n", error.message);
        return EXIT_FAILURE;
    }
    work_folder = work;
    owner = getpid();
    atexit(remove_work_folder);
    tool_catch_signals();
    if (request.is_each && !request.problem)
        return class_mark(&request, plugin_folder, work);
    return request.is_watching && !request.is_each ? reload_on_save(&request, plugin_folder, work)
           : job_prepare(work)                     ? job_run(&request, plugin_folder, work)
                                                   : EXIT_FAILURE;
}
