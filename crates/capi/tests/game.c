// A game in C, which is also valid C++. `scripts/test` runs it under a leak checker.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gridwise.h"

#define CHECK(truth)                                                                     \
  if (!(truth)) {                                                                        \
    fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #truth, gridwise_last_message());    \
    exit(1);                                                                             \
  }
#define OK(call) CHECK((call) == GRIDWISE_STATUS_OK)
#define FAILS(call, status, words) \
  CHECK((call) == GRIDWISE_STATUS_##status && strstr(gridwise_last_message(), words))

static GridwisePoint at(int x, int y) {
  GridwisePoint point = {x, y};
  return point;
}

static GridwisePathMap *room(void) {
  const char *text = "S.#..\n..#..\n....E\n";
  GridwiseFiles *files;
  GridwiseLevel *level;
  GridwisePathMap *map;
  OK(gridwise_files_new(&files));
  OK(gridwise_files_add(files, "room.txt", (const uint8_t *)text, strlen(text)));
  FAILS(gridwise_level_read(files, "hall.txt", NULL, &level), INPUT, "hall.txt");
  CHECK(level == NULL);
  OK(gridwise_level_read(files, "room.txt", NULL, &level));
  OK(gridwise_map_from_level(level, "{\"diagonal\": \"never\", \"wall\": \"~\"}", &map));
  CHECK(strstr(gridwise_last_message(), "no cell holds"));
  gridwise_files_free(files);
  gridwise_level_free(level);
  return map;
}

static void generation(void) {
  GridwiseSource *source;
  GridwiseLevel *level, *other;
  GridwiseLevelInfo info;
  uint32_t cells[20 * 12];
  char value[8];
  size_t count;
  OK(gridwise_source_load(NULL, "crypt", NULL, &source));
  const char *options = "{\"size\": [20, 12], \"seed\": 5, \"pin\": [\"2,2=.\"]}";
  OK(gridwise_source_generate(source, options, NULL, NULL, &level));
  OK(gridwise_level_info(level, &info));
  CHECK(info.width == 20 && info.height == 12 && info.seed == 5);
  OK(gridwise_level_cells(level, cells, 20 * 12, &count));
  OK(gridwise_level_value(level, cells[2 * 20 + 2], value, sizeof value, &count));
  CHECK(strcmp(value, ".") == 0 && count == 2);

  FAILS(gridwise_level_encode(level, "level.txt", NULL, 0, &count), SHORT_BUFFER, "needed");
  uint8_t *text = (uint8_t *)malloc(count);
  OK(gridwise_level_encode(level, "level.txt", text, count, &count));
  CHECK(count >= 21 * 12 && text[count - 1] == '\n');
  free(text);

  FAILS(gridwise_source_generate(source, "{\"sise\": 1}", NULL, NULL, &other), INPUT, "sise");
  FAILS(gridwise_source_generate(source, "{", NULL, NULL, &other), INPUT, "JSON");
  options = "{\"pin\": [\"2,2=.\", \"2,2=#\"]}";
  FAILS(gridwise_source_generate(source, options, NULL, NULL, &other), NO_ANSWER, "2,2");
  gridwise_level_free(level);
  gridwise_source_free(source);
}

static void routes(void) {
  const float costs[] = {1, INFINITY, 1, 1, 2, 1};
  GridwisePathMap *map;
  GridwiseRouting *closest;
  GridwiseRoute route;
  GridwisePoint path[5], gap = at(1, 1);
  size_t count;
  bool cuts;
  FAILS(gridwise_map_from_costs(3, 2, costs, 5, NULL, &map), INPUT, "5");
  FAILS(gridwise_map_from_costs(3, 2, NULL, 6, NULL, &map), NULL_POINTER, "costs");
  FAILS(gridwise_map_from_costs(3, 2, costs, 6, NULL, NULL), NULL_POINTER, "out");
  OK(gridwise_map_from_costs(3, 2, costs, 6, NULL, &map));
  OK(gridwise_map_prepare(map, NULL));
  OK(gridwise_map_find(map, at(0, 0), at(2, 0), NULL, &route, path, 5, &count));
  CHECK(route.ending == GRIDWISE_ENDING_FOUND && route.cost == 5 && count == 5);
  CHECK(path[2].x == 1 && path[2].y == 1);

  FAILS(gridwise_map_find(map, at(0, 0), at(2, 0), NULL, &route, path, 4, &count), SHORT_BUFFER, "5");
  CHECK(count == 5);
  FAILS(gridwise_map_find(NULL, at(0, 0), at(2, 0), NULL, &route, path, 5, &count), NULL_POINTER, "map");
  FAILS(gridwise_map_find(map, at(0, 0), at(2, 0), NULL, NULL, path, 5, &count), NULL_POINTER, "route");
  FAILS(gridwise_map_find(map, at(0, 0), at(2, 0), NULL, &route, NULL, 5, &count), NULL_POINTER, "buffer");
  FAILS(gridwise_map_find(map, at(0, 0), at(2, 0), NULL, &route, path, 5, NULL), NULL_POINTER, "count");
  FAILS(gridwise_map_find(map, at(0, -1), at(2, 0), NULL, &route, path, 5, &count), INPUT, "off the map");

  OK(gridwise_map_would_cut(map, &gap, 1, at(0, 0), at(2, 0), NULL, &cuts));
  CHECK(cuts);
  OK(gridwise_map_set_wall(map, &gap, 1, true));
  OK(gridwise_routing_new(map, "{\"closest\": true}", &closest));
  OK(gridwise_map_find(map, at(0, 0), at(2, 0), closest, &route, path, 5, &count));
  CHECK(route.ending == GRIDWISE_ENDING_PARTIAL);
  gridwise_routing_free(closest);
  gridwise_map_free(map);
  gridwise_map_free(NULL);
}

static void fields_and_sight(void) {
  GridwisePathMap *map = room();
  GridwiseField *field;
  GridwisePoint seen[15], next, door = at(2, 2);
  double cost, costs[15];
  size_t count;
  bool truth;
  OK(gridwise_map_line_of_sight(map, at(0, 0), at(4, 0), &truth));
  CHECK(!truth);
  OK(gridwise_map_view(map, at(0, 0), 1, 360, 0, seen, 15, &count));
  CHECK(count == 3);

  FAILS(gridwise_field_new(map, "{\"to\": [4, 2]}", &field), INPUT, "[[x, y]");
  OK(gridwise_field_new(map, "{\"to\": [[4, 2]]}", &field));
  OK(gridwise_field_advance(field, UINT64_MAX, &truth));
  OK(gridwise_field_cost(field, at(0, 0), &cost));
  OK(gridwise_field_next(field, at(1, 2), at(1, 2), &next));
  CHECK(truth && cost == 6 && next.x == 2 && next.y == 2);
  OK(gridwise_map_set_cost(map, &door, 1, 5));
  gridwise_map_free(map);
  OK(gridwise_field_advance(field, UINT64_MAX, &truth));
  OK(gridwise_field_costs(field, costs, 15, &count));
  CHECK(costs[0] == 10 && isinf(costs[2]));
  gridwise_field_free(field);
}

static GridwiseCrowd *reloaded(GridwiseCrowd *crowd, const GridwisePathMap *map) {
  size_t count;
  FAILS(gridwise_crowd_save(crowd, NULL, 0, &count), SHORT_BUFFER, "needed");
  uint8_t *saved = (uint8_t *)malloc(count);
  OK(gridwise_crowd_save(crowd, saved, count, &count));
  gridwise_crowd_free(crowd);
  FAILS(gridwise_crowd_load(map, saved, count / 2, &crowd), INPUT, "cannot be read");
  OK(gridwise_crowd_load(map, saved, count, &crowd));
  free(saved);
  return crowd;
}

static void crowds(void) {
  GridwisePathMap *map = room();
  GridwiseCrowd *crowd;
  GridwiseMember members[2];
  uint32_t west, east;
  size_t count;
  bool moving = true;
  OK(gridwise_crowd_new(map, &crowd));
  OK(gridwise_crowd_add(crowd, at(0, 0), NULL, &west));
  FAILS(gridwise_crowd_add(crowd, at(0, 0), NULL, &east), INPUT, "0,0");
  OK(gridwise_crowd_add(crowd, at(4, 0), "{\"speed\": 0.5}", &east));
  OK(gridwise_crowd_send(crowd, &west, 1, at(4, 0)));
  OK(gridwise_crowd_send(crowd, &east, 1, at(0, 0)));
  for (int tick = 0; moving; tick++) {
    OK(gridwise_crowd_step(crowd, &moving));
    crowd = reloaded(crowd, map);
    OK(gridwise_crowd_members(crowd, members, 2, &count));
    CHECK(tick < 100 && memcmp(&members[0].at, &members[1].at, sizeof(GridwisePoint)) != 0);
  }
  CHECK(members[west].at.x == 4 && members[east].activity == GRIDWISE_ACTIVITY_ARRIVED);
  gridwise_crowd_free(crowd);
  gridwise_map_free(map);
}

int main(void) {
  generation();
  routes();
  fields_and_sight();
  crowds();
  printf("Gridwise %s works from C\n", gridwise_version());
  return 0;
}
