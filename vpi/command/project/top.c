#include "command/project/top.h"

#include <string.h>

#include "auto/board/pins.h"
#include "auto/search.h"
#include "command/project/foreign.h"
#include "io/files/path.h"
#include "tasks/task.h"

enum { MOST_LISTED = 20 };

enum { HAS_SYNC = 1, HAS_COLOR = 2, HAS_VIDEO = HAS_SYNC | HAS_COLOR };

static unsigned video_in_name(const char *name)
{
    if (role_fits(ROLE_TINY_VGA, name))
        return HAS_VIDEO;
    bool is_sync = role_fits(ROLE_HSYNC, name) || role_fits(ROLE_DE, name);
    return (is_sync ? HAS_SYNC : 0) |
           (role_fits(ROLE_G, name) || role_fits(ROLE_RGB, name) ? HAS_COLOR : 0);
}

static unsigned video_in_names(const struct module *module, bool outputs_only)
{
    unsigned found = 0;
    for (int i = 0; i < module->port_count; i++)
        if (!outputs_only || module->ports[i].direction != DIRECTION_IN)
            found |= video_in_name(module->ports[i].name);
    return found;
}

bool module_is_known_design(const struct module *module)
{
    return (module_port(module, "bricks") || module_port(module, "pixel_color")) &&
           !(video_in_names(module, true) & HAS_SYNC);
}

static unsigned video_on_ports(const struct module *module, bool outputs_only)
{
    return module_is_known_design(module) ? HAS_VIDEO : video_in_names(module, outputs_only);
}

bool module_has_video_ports(const struct module *module)
{
    return video_on_ports(module, true) == HAS_VIDEO;
}

bool module_has_serial_video(const struct module *module)
{
    static const struct vocabulary serial = {"tmds gpdi"};
    for (int i = 0; i < module->port_count; i++)
        if (name_fit(module->ports[i].name, &serial))
            return true;
    return false;
}

static const struct module *find_child(struct project *project, const struct outline *known,
                                       const struct module *parent, const struct instance *instance)
{
    const struct module *child = known ? outline_module(known, instance->type) : NULL;
    if (child)
        return child;
    return catalogue_choose(project,
                            (struct wanted){instance->type, parent->origin->path, instance})
        .module;
}

/* The kinds of video on the ports of the module, and of all that it instantiates. */
static unsigned video_within(struct project *project, const struct outline *known,
                             const struct module *root)
{
    struct name_set seen = {0};
    struct candidates queue = {0};
    unsigned found = video_on_ports(root, true);
    candidates_add(&queue, root);
    for (int i = 0; i < queue.count && found != HAS_VIDEO; i++) {
        const struct module *parent = queue.items[i];
        found |= module_has_serial_video(parent) ? HAS_VIDEO : 0;
        for (const struct instance *it = parent->instances;
             it < parent->instances + parent->instance_count; it++) {
            const struct module *child =
                name_set_add_new(&seen, it->type) ? find_child(project, known, parent, it) : NULL;
            if (child) {
                found |= video_on_ports(child, false);
                candidates_add(&queue, child);
            }
        }
    }
    return found;
}

bool top_has_video(struct project *project, const struct outline *known, const struct module *top)
{
    return video_within(project, known, top) & HAS_SYNC;
}

/* $error and $fatal belong to Verilog, so they do not count as gamevpi's tasks. */
bool module_calls(const struct module *module, const char *prefix)
{
    for (const struct task *const *family = task_families; *family; family++)
        for (const struct task *task = *family; task->name; task++)
            if (string_starts_with(task->name, prefix) &&
                name_set_find(&module->tasks, task->name) && !strstr(task->forms[0], "value..."))
                return true;
    return false;
}

/* A testbench may have outputs, such as `done`. */
bool module_is_testbench(const struct module *module)
{
    for (int i = 0; i < module->port_count; i++)
        if (module->ports[i].direction != DIRECTION_OUT)
            return false;
    return !module->is_package &&
           (module->port_count == 0 || name_set_find(&module->tasks, "$finish") ||
            module_calls(module, "$"));
}

static bool is_testbench(const struct candidates *candidates, const struct module *module)
{
    (void)candidates;
    return module_is_testbench(module);
}

/* A module that is named like a simulation wrapper is no design, even if it has ports. */
static bool is_design(const struct candidates *candidates, const struct module *module)
{
    static const struct vocabulary tests = {"tb testbench bench sim simulation verilator formal"};
    return !is_testbench(candidates, module) && !name_fit(module->name, &tests);
}

static bool has_sync(const struct candidates *candidates, const struct module *module)
{
    return top_has_video(candidates->project, candidates->context, module);
}

static bool has_display(const struct candidates *candidates, const struct module *module)
{
    (void)candidates;
    for (int i = 0; i < module->port_count; i++)
        if (module->ports[i].direction == DIRECTION_OUT && pin_fits_display(module->ports[i].name))
            return true;
    return false;
}

static bool has_color(const struct candidates *candidates, const struct module *module)
{
    return video_within(candidates->project, candidates->context, module) == HAS_VIDEO;
}

static bool is_named_as_top(const struct candidates *candidates, const struct module *module)
{
    const struct project *project = candidates->project;
    for (int i = 0; i < project->project_file_count; i++)
        if (project->project_files[i]->top &&
            strcmp(project->project_files[i]->top, module->name) == 0)
            return true;
    return false;
}

static bool is_on_board(const struct candidates *candidates, const struct module *module)
{
    return project_pin_files(candidates->project, module).count > 0;
}

/* A project file or a pin file is mostly named after its top. */
static bool has_file_named_after_it(const struct candidates *candidates,
                                    const struct module *module)
{
    const struct project *project = candidates->project;
    for (int i = 0; i < project->project_file_count; i++)
        if (strcmp(path_stem(project->project_files[i]->path), module->name) == 0)
            return strcmp(path_stem(module->origin->path), module->name) == 0;
    return false;
}

/* A module with an hsync input is only one stage of a design. */
static bool makes_own_sync(const struct candidates *candidates, const struct module *module)
{
    (void)candidates;
    for (int i = 0; i < module->port_count; i++)
        if (module->ports[i].direction == DIRECTION_IN &&
            role_fits(ROLE_HSYNC, module->ports[i].name))
            return false;
    return true;
}

/* A frame buffer that is given each pixel's place and colour is a part from a library, and not the
 * game. */
static bool makes_own_pixels(const struct candidates *candidates, const struct module *module)
{
    (void)candidates;
    const struct port *x = module_port(module, "x"), *y = module_port(module, "y");
    for (int i = 0; x && y && x->direction == DIRECTION_IN && i < module->port_count; i++)
        if (module->ports[i].direction == DIRECTION_IN &&
            role_fits(ROLE_RGB, module->ports[i].name))
            return false;
    return true;
}

/* If all candidates have one name, the one in the project's root is meant, and the others are
 * variants. */
static bool is_here_among_namesakes(const struct candidates *candidates,
                                    const struct module *module)
{
    for (int i = 0; i < candidates->count; i++)
        if (strcmp(candidates->items[i]->name, module->name) != 0)
            return false;
    return words_have(&candidates->project->finder.roots, path_folder(module->origin->path));
}

/* A download or a file manager leaves "top (1).v" beside top.v. */
static bool is_first_of_copies(const struct candidates *candidates, const struct module *module)
{
    const struct module *first = candidates->items[0];
    for (int i = 0; i < candidates->count; i++)
        if (candidates->items[i]->fingerprint != first->fingerprint ||
            strcmp(path_folder(candidates->items[i]->origin->path),
                   path_folder(first->origin->path)) != 0)
            return false;
    return module == first;
}

/* In a class, a file that is handed in is searched for its design as a folder would be, unless the
 * teacher has a testbench. */
static bool prefers_design(const struct request *request)
{
    return request->is_in_class && !request->shared_files.count;
}

/* In raw text, a module may also be instantiated by a macro that holds its name. */
static struct name_set list_used(const struct candidates *all, bool is_raw)
{
    struct name_set used = {0};
    for (int i = 0; i < all->count; i++) {
        const struct module *module = all->items[i];
        for (int j = 0; j < module->instance_count && (!is_raw || is_design(all, module)); j++)
            if (strcmp(module->instances[j].type, module->name) != 0)
                name_set_add(&used, module->instances[j].type);
    }
    for (int i = 0; is_raw && i < all->project->scan_count; i++) {
        const struct tokens *tokens = &all->project->scans[i]->tokens;
        for (int j = 1; j < tokens->directive_count; j++)
            if (tokens->directives[j - 1].kind == TOKEN_DEFINED &&
                tokens->directives[j].kind == TOKEN_NAME)
                name_set_add(&used, tokens->directives[j].text);
    }
    return used;
}

/* Lists the modules that nothing instantiates. When a folder is searched, instances in testbenches
 * do not count, so the design under test is a root too. */
static struct candidates list_roots(struct project *project, const struct outline *named)
{
    struct candidates all = named ? (struct candidates){project} : catalogue_list(project),
                      roots = {project, .context = named};
    for (int i = 0; named && i < named->module_count; i++)
        candidates_add(&all, named->modules[i]);
    struct name_set used = list_used(&all, !named || prefers_design(project->request)), seen = {0};
    const char *wanted = project->request->tops.count ? project->request->tops.items[0] : NULL;
    for (int i = 0; i < all.count; i++) {
        const struct module *module = all.items[i];
        bool is_root =
            wanted ? strcmp(module->name, wanted) == 0
                   : !name_set_find(&used, module->name) ||
                         (!named && is_named_as_top(&roots, module) && has_color(&roots, module));
        if (is_root && !module->is_package &&
            (named || is_in_project(&roots, module) || is_listed(&roots, module)) &&
            name_set_add_new(
                &seen, string_format("%s %s", module->name, named ? "" : module->origin->path)))
            candidates_add(&roots, module);
    }
    return roots;
}

/* A project's own list of flags names a file from the project's folder. */
static const char *within_project(const struct project *project, const struct module *module)
{
    const struct words *roots = &project->finder.roots;
    const char *root = roots->count ? string_format("%s/", roots->items[0]) : "",
               *path = module->origin->path;
    return string_starts_with(path, root) ? path + strlen(root) : path;
}

/* What the user types to choose this candidate. */
static char *command_for(const struct candidates *candidates, const struct module *module)
{
    const struct request *request = candidates->project->request;
    bool needs_file = false;
    for (int i = 0; i < candidates->count; i++)
        needs_file |=
            candidates->items[i] != module && strcmp(candidates->items[i]->name, module->name) == 0;
    struct text line = request->own_list ? (struct text){0} : request_retype(request);
    if (!request->tops.count || request->own_list) {
        text_add(&line, "%s", line.length ? " " : "");
        text_add_shell_word(&line, string_format("--top=%s", module->name));
    }
    text_add(&line, needs_file ? " " : "    # in ");
    const char *path =
        request->own_list ? within_project(candidates->project, module) : module->origin->path;
    text_add_shell_word(&line, string_format("%s%s", *path == '-' ? "./" : "", path));
    return line.data;
}

/* Sets the error for when there is no candidate left, or more than one. */
static void refuse(const struct candidates *candidates, bool has_video, struct error *error)
{
    const struct request *request = candidates->project->request;
    struct text text = {0};
    if (candidates->count)
        text_add(&text, "%s; choose one:",
                 has_video ? "several modules could be the top"
                           : "found no module with video, such as hsync, among its ports");
    else if (request->tops.count)
        text_add(&text, "there is no module %s", request->tops.items[0]);
    else
        text_add(&text, "found no Verilog module in %s", request->paths.items[0]);
    for (int i = 0; i < candidates->count && i < MOST_LISTED; i++)
        text_add(&text, "\n  %s", command_for(candidates, candidates->items[i]));
    if (candidates->count > MOST_LISTED)
        text_add(&text, "\n  and %d more", candidates->count - MOST_LISTED);
    error_format(error, "%s", text.data);
}

static bool check_language(struct project *project, struct error *error)
{
    const char *path = foreign_first_source(project);
    return !path ||
           FAIL(error, "found no Verilog design with video; %s is %s, which cannot be simulated",
                path, foreign_kind(path));
}

static bool has_no_foreign_parent(const struct candidates *candidates, const struct module *module)
{
    return !foreign_parent_of(candidates->project, module->name);
}

/* A course's demo project often lies in the folder of the game that was made from it. */
static void note_namesakes(struct project *project, const struct module *top)
{
    struct candidates all = catalogue_list(project);
    for (int i = 0; i < all.count; i++)
        if (all.items[i]->origin != top->origin && strcmp(all.items[i]->name, top->name) == 0 &&
            is_original(&all, all.items[i]) && is_in_project(&all, all.items[i])) {
            project_note(project, "there is another %s, in %s; name that file to run it", top->name,
                         all.items[i]->origin->path);
            return;
        }
}

const struct module *top_choose(struct project *project, const struct outline *named,
                                struct error *error)
{
    struct candidates candidates = list_roots(project, named);
    /* All the roots of named files run together, so any testbench among them will do. */
    if (named && ((!prefers_design(project->request) && prefer(&candidates, is_testbench)) ||
                  candidates.count == 1))
        return candidates.items[0];
    bool is_searching = !named && !project->request->tops.count;
    bool has_video = prefer(&candidates, has_sync) || prefer(&candidates, has_display);
    prefer(&candidates, has_video ? is_design : is_testbench);
    /* A tool leaves netlists and stubs in Verilog for a design that is in another language. */
    if (!prefer(&candidates, is_original) && is_searching && !check_language(project, error))
        return NULL;
    prefer(&candidates, is_among_sources);
    if (!prefer(&candidates, is_named_as_top) && is_searching && candidates.count &&
        !prefer(&candidates, has_no_foreign_parent)) {
        const char *parent = foreign_parent_of(project, candidates.items[0]->name);
        error_format(
            error,
            "the top is in %s, which is %s and cannot be simulated; the Verilog is only its parts",
            parent, foreign_kind(parent));
        return NULL;
    }
    prefer(&candidates, has_color);
    prefer(&candidates, is_on_board);
    prefer(&candidates, is_listed);
    if (!prefer(&candidates, makes_own_sync) && candidates.count == 1 &&
        !project->request->tops.count)
        project_note(project,
                     "%s takes its sync from an input, so it may be only a part of a design whose "
                     "top is missing",
                     candidates.items[0]->name);
    prefer(&candidates, makes_own_pixels);
    prefer(&candidates, has_file_named_after_it);
    prefer(&candidates, is_here_among_namesakes);
    prefer(&candidates, is_first_of_copies);
    if (!has_video && !named && foreign_unreadable(project, NULL))
        project_note(project, "%s; it is left out", foreign_unreadable(project, NULL));
    if (candidates.count != 1) {
        for (int i = 0; has_video && i < candidates.count; i++)
            WORDS_ADD(&project->rival_tops, candidates.items[i]->origin->path);
        refuse(&candidates, has_video, error);
        return NULL;
    }
    if (!named && !is_among_sources(&candidates, candidates.items[0]))
        note_namesakes(project, candidates.items[0]);
    return candidates.items[0];
}
