#include "cli/arguments.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/setters.h"
#include "formats/meshes/bake_options.h"

namespace wend::cli {
namespace {

// Adds a command whose `run` is left in `chosen` if the user names it.
CLI::App& AddCommand(CLI::App& app, const std::string& name, const std::string& summary,
                     const std::string& example, Action& chosen, const Action& run) {
  return *app.add_subcommand(name, summary)
              ->footer("Example: wend " + name + " " + example)
              ->callback([&chosen, run] { chosen = run; });
}

void AddMover(CLI::App& command, v1::Mover& mover) {
  CLI::App& group = *command.add_option_group("Who walks");
  AddSetter<std::string>(group, "--mover", "One of the world's named movers",
                         [&](const auto& name) { mover.set_name(name); });
  AddSetter<float>(group, "--radius", "In world units; 0 is a point. Default: the world's",
                   [&](float radius) { mover.set_radius(radius); });
  AddNamedNumbers(
      group, "--cost", "An area's cost for this mover; may be repeated",
      [&](const auto& area, float cost) { (*mover.mutable_area_costs())[area] = cost; });
  AddEach(group, "--avoid", "An area that is wall to this mover; may be repeated",
          [&](const auto& area) { mover.add_avoid_areas(area); })
      ->type_name("AREA");
  AddSwitch(group, "--four_way", "Take no diagonal steps", [&] { mover.set_four_way(true); });
}

void AddMeshOptions(CLI::App& command, v1::CreateWorldRequest& request) {
  AddSwitch(command, "--navmesh", "The file's faces are the walkable surface: do not bake",
            [&] { request.set_is_navmesh(true); });
  AddSwitch(command, "--z_up", "In a mesh and its calls z is up, not y",
            [&] { request.set_up_axis(v1::UP_AXIS_Z); });
  using Bake = v1::BakeOptions;
  const auto add = [&](const char* flag, const char* help, double usual, void (Bake::*set)(float)) {
    AddSetter<float>(command, flag, absl::StrCat(help, ". Default ", usual),
                     [&request, set](float value) { (request.mutable_bake()->*set)(value); });
  };
  const BakeOptions usual;
  add("--agent_radius", "To bake for", usual.agent_radius, &Bake::set_agent_radius);
  add("--agent_height", "To bake for", usual.agent_height, &Bake::set_agent_height);
  add("--step_height", "To bake for", usual.step_height, &Bake::set_step_height);
  add("--slope_degrees", "To bake for", usual.slope_degrees, &Bake::set_slope_degrees);
  add("--voxel_size", "Of a bake", usual.voxel_size, &Bake::set_voxel_size);
  add("--voxel_height", "Of a bake", usual.voxel_height, &Bake::set_voxel_height);
}

void AddLoad(CLI::App& app, LoadArgs& args, Action& chosen) {
  CLI::App& command =
      AddCommand(app, "load", "Make a world from a map file", "maps/keep.txt --replace", chosen,
                 [&](const Client& client) { return Load(client, args); });
  v1::CreateWorldRequest& request = args.request;
  command.add_option("file", args.file, "The map; its extension gives the format")->required();
  command.add_option("--name", *request.mutable_world(), "Default: the file's, less its extension");
  AddSwitch(command, "--replace", "Replace a world of that name",
            [&] { request.set_replace(true); });
  AddSetter<float>(command, "--cell_size", "A cell's side in world units. Default 1",
                   [&](float size) { request.set_cell_size(size); });
  AddPoint(command, "--origin", "The first cell's least corner. Default 0,0",
           [&] { return request.mutable_origin(); });
  AddNamedNumbers(command, "--area", "An area and its cost; may be repeated",
                  [&](const auto& name, float cost) {
                    v1::Area& area = *request.add_areas();
                    area.set_name(name);
                    area.set_cost(cost);
                  });
  AddNamedNumbers(command, "--mover",
                  "A named mover and its radius, indexed at once; may be repeated",
                  [&](const auto& name, float radius) {
                    (*request.mutable_movers())[name].set_radius(radius);
                  });
  AddEach(command, "--walls",
          "The layer, class, property, value or shade of walls; may be repeated",
          [&](const auto& name) { request.add_walls(name); })
      ->type_name("NAME");
  AddEach(command, "--level", "An LDtk level to take; may be repeated. Default: all",
          [&](const auto& name) { request.add_levels(name); })
      ->type_name("NAME");
  AddSwitch(command, "--pixels", "Speak in the editor's pixels, not in tiles",
            [&] { request.set_in_pixels(true); });
  AddMeshOptions(command, request);
  AddSwitch(command, "--repeatable", "The same requests always give the same bytes",
            [&] { request.set_repeatable(true); });
  command.add_flag("--json", args.json, "Print the world as JSON");
}

void AddWorlds(CLI::App& app, WorldsArgs& args, Action& chosen) {
  CLI::App& command = AddCommand(app, "worlds", "List the worlds", "keep/", chosen,
                                 [&](const Client& client) { return ListWorlds(client, args); });
  command.add_option("prefix", args.prefix, "Only names that start with this");
  command.add_flag("--json", args.json, "Print a line of JSON for each");
}

void AddCopyAndDelete(CLI::App& app, std::string& source, std::string& name, Action& chosen) {
  CLI::App& copy =
      AddCommand(app, "copy", "Copy a world, as a game does for a match", "keep keep/match-1",
                 chosen, [&](const Client& client) { return CopyWorld(client, source, name); });
  copy.add_option("source", source, "The world to copy")->required();
  copy.add_option("name", name, "The copy's name")->required();
  AddCommand(app, "delete", "Delete a world", "keep/match-1", chosen,
             [&](const Client& client) { return DeleteWorld(client, name); })
      .add_option("world", name, "Its name")
      ->required();
}

void AddPath(CLI::App& app, PathArgs& args, Action& chosen) {
  CLI::App& command =
      AddCommand(app, "path", "Find a path and draw it", "keep 2.5,2.5 35.5,16.5 --smooth", chosen,
                 [&](const Client& client) { return ShowPath(client, args); });
  v1::PathQuery& query = args.query;
  command.add_option("world", args.world, "The world's name")->required();
  AddPoint(command, "start", "Where from; a cell's centre ends in .5", [&] {
    return query.mutable_start();
  })->required();
  AddPoint(command, "goal", "Where to", [&] { return query.mutable_goal(); })->required();
  command.add_flag("--smooth", args.smooth, "The shortest line at any angle, not cell steps");
  AddSwitch(command, "--partial", "If the goal is out of reach, go as near as possible",
            [&] { query.set_allow_partial(true); });
  AddSwitch(command, "--every_cell", "Give every cell, not only the turns",
            [&] { query.set_every_cell(true); });
  AddSetter<float>(command, "--snap", "How far an end may move to where the body fits",
                   [&](float distance) { query.set_snap_distance(distance); });
  AddSetter<float>(command, "--range", "Stop within this distance of the goal",
                   [&](float range) { query.set_goal_range(range); });
  AddSetter<float>(command, "--cost_limit", "Give no dearer path",
                   [&](float limit) { query.set_cost_limit(limit); });
  command.add_flag("--json", args.json, "Print the path as JSON, and draw nothing");
  AddMover(command, *query.mutable_mover());
}

void AddFormation(CLI::App& app, FormationArgs& args, Action& chosen) {
  CLI::App& command = AddCommand(app, "formation", "Place units in a formation and draw it",
                                 "keep 20,10 2.5,2.5 4.5,2.5 2.5,4.5 --shape wedge", chosen,
                                 [&](const Client& client) { return ShowFormation(client, args); });
  v1::FormationQuery& query = args.query;
  command.add_option("world", args.world, "The world's name")->required();
  AddPoint(command, "goal", "The formation's centre", [&] {
    return query.mutable_goal();
  })->required();
  AddPoint(command, "units", "Where each unit is now",
           [&] { return query.add_units()->mutable_position(); })
      ->expected(1, -1)
      ->allow_extra_args()
      ->required();
  AddSetter<std::string>(command, "--shape", "Default: square", [&](const std::string& name) {
    v1::Shape shape = v1::SHAPE_UNSPECIFIED;
    if (v1::Shape_Parse("SHAPE_" + absl::AsciiStrToUpper(name), &shape)) query.set_shape(shape);
  })->check(CLI::IsMember({"square", "line", "column", "wedge", "circle"}, CLI::ignore_case));
  AddSetter<float>(command, "--spacing", "Between slots. Default: three times the radius",
                   [&](float spacing) { query.set_spacing(spacing); });
  AddPoint(command, "--facing", "A direction. Default: that of arrival",
           [&] { return query.mutable_facing(); });
  AddSwitch(command, "--farthest_first", "The farthest slot takes its nearest unit first",
            [&] { query.set_rule(v1::ASSIGNMENT_RULE_FARTHEST_FIRST); });
  AddSwitch(command, "--paths", "Also find each unit's smooth path",
            [&] { query.set_with_paths(true); });
  command.add_flag("--json", args.json, "Print the formation as JSON, and draw nothing");
  AddMover(command, args.mover);
}

void AddBench(CLI::App& app, BenchArgs& args, Action& chosen) {
  CLI::App& command = AddCommand(app, "bench", "Time batches of paths, and check their lengths",
                                 "keep --smooth --batch 1000", chosen,
                                 [&](const Client& client) { return Bench(client, args); });
  const CLI::Range count(1, 100'000'000);
  command.add_option("world", args.world, "The world's name")->required();
  CLI::Option* scenario =
      command.add_option("--scen", args.scenario_file,
                         "A Moving AI scenario, whose lengths are for the default mover");
  command.add_option("--pairs", args.pairs, "How many random pairs, if there is no scenario")
      ->check(count)
      ->excludes(scenario)
      ->capture_default_str();
  command.add_option("--seed", args.seed, "Of the pairs; a second run of one seed hits the cache")
      ->capture_default_str();
  command.add_option("--batch", args.batch, "Queries a tick")->check(count)->capture_default_str();
  command.add_flag("--smooth", args.smooth, "Smooth paths, not cell steps");
  command.add_flag("--json", args.json, "Print the figures as JSON");
  AddMover(command, args.mover);
}

void AddServer(CLI::App& app, ServerArgs& args) {
  app.add_option("--server", args.options.address, "The server's address")
      ->envname("WEND_ADDRESS")
      ->capture_default_str();
  app.add_option("--token", args.options.token, "Its bearer token")->envname("WEND_TOKEN");
  app.add_option("--token_file", args.token_file, "A file that holds the token")
      ->envname("WEND_TOKEN_FILE");
  app.add_flag("--tls", args.tls, "Use TLS, trusting the system's certificates");
  app.add_option("--tls_ca", args.tls_ca, "Use TLS, trusting those in this PEM file");
  app.add_option("--tls_cert", args.tls_cert, "For mutual TLS: a certificate, as a PEM file");
  app.add_option("--tls_key", args.tls_key, "For mutual TLS: its key, as a PEM file");
  app.add_option("--timeout", args.timeout_seconds, "Seconds to wait for each answer")
      ->check(CLI::Range(0.001, 1e6))
      ->capture_default_str();
}

}  // namespace

std::optional<int> ParseArguments(int argc, const char* const* argv, Arguments& args) {
  constexpr int kUsageError = 2;
  CLI::App app("Loads maps into a Wend server, and asks it for paths and formations.", "wend");
  app.set_version_flag("--version", "wend " WEND_VERSION);
  app.fallthrough()->require_subcommand(0, 1);
  app.get_formatter()->column_width(36);
  AddServer(app, args.server);
  AddLoad(app, args.load, args.chosen);
  AddWorlds(app, args.worlds, args.chosen);
  AddCopyAndDelete(app, args.source, args.name, args.chosen);
  AddPath(app, args.path, args.chosen);
  AddFormation(app, args.formation, args.chosen);
  AddBench(app, args.bench, args.chosen);
  app.footer("`wend COMMAND --help` describes a command.");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kUsageError;
  }
  if (args.chosen) return std::nullopt;
  absl::FPrintF(stderr, "%s", app.help());
  return kUsageError;
}

}  // namespace wend::cli
