// Random messages of every type of the API, against protobuf's own JSON parser and printer.
#include <gmock/gmock.h>
#include <google/protobuf/util/json_util.h>
#include <gtest/gtest.h>

#include <array>
#include <limits>
#include <memory>
#include <nlohmann/json.hpp>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "service/json/json_reader.h"
#include "service/json/json_writer.h"
#include "wend/v1/tick.pb.h"
#include "wend/v1/world.pb.h"

namespace wend {
namespace {

namespace pb = ::google::protobuf;
using Field = pb::FieldDescriptor;
using ::testing::HasSubstr;

template <typename Type>
using Setter = void (pb::Reflection::*)(pb::Message*, const Field*, Type) const;

class RandomFiller {
 public:
  void Fill(pb::Message& message) {
    const pb::Descriptor& type = *message.GetDescriptor();
    for (int i = 0; i < type.field_count(); ++i) {
      const Field& field = *type.field(i);
      const size_t count = type.map_key() != nullptr
                               ? 1
                               : random_() % (field.is_repeated() && !field.is_map() ? 3 : 2);
      for (size_t item = 0; item < count; ++item) Put(message, field);
    }
  }

 private:
  template <typename Type>
  Type Pick(std::initializer_list<Type> choices) {
    return choices.begin()[random_() % choices.size()];
  }

  template <typename Number>
  Number AnyNumber() {
    using Range = std::numeric_limits<Number>;
    return Pick<Number>({0, 1, Range::lowest(), Range::max(), Range::min(), Range::infinity(),
                         Range::quiet_NaN(), static_cast<Number>(random_() % 100'000) / 7});
  }

  void Put(pb::Message& message, const Field& field) {
    using R = pb::Reflection;
    const R& reflection = *message.GetReflection();
    const auto put = [&]<typename Type>(Type value, Setter<Type> set, Setter<Type> add) {
      (reflection.*(field.is_repeated() ? add : set))(&message, &field, std::move(value));
    };
    switch (field.cpp_type()) {
      case Field::CPPTYPE_INT32:
        return put(AnyNumber<int32_t>(), &R::SetInt32, &R::AddInt32);
      case Field::CPPTYPE_INT64:
        return put(AnyNumber<int64_t>(), &R::SetInt64, &R::AddInt64);
      case Field::CPPTYPE_UINT32:
        return put(AnyNumber<uint32_t>(), &R::SetUInt32, &R::AddUInt32);
      case Field::CPPTYPE_UINT64:
        return put(AnyNumber<uint64_t>(), &R::SetUInt64, &R::AddUInt64);
      case Field::CPPTYPE_FLOAT:  // The library's parser refuses its own printer's largest float.
        return put(AnyNumber<float>() / 2, &R::SetFloat, &R::AddFloat);
      case Field::CPPTYPE_DOUBLE:
        return put(AnyNumber<double>(), &R::SetDouble, &R::AddDouble);
      case Field::CPPTYPE_BOOL:
        return put(Pick({false, true}), &R::SetBool, &R::AddBool);
      case Field::CPPTYPE_ENUM:
        return put(Pick({0, 1, 2, 99}), &R::SetEnumValue, &R::AddEnumValue);
      case Field::CPPTYPE_STRING:
        return put.operator()<std::string>(
            Pick<std::string>({"", "7", "a \"b\" \\ </c>\n", "größe 🏰", {"\0\x1f?>?~", 6}}),
            &R::SetString, &R::AddString);
      case Field::CPPTYPE_MESSAGE:
        return Fill(*(field.is_repeated() ? reflection.AddMessage(&message, &field)
                                          : reflection.MutableMessage(&message, &field)));
    }
  }

  std::mt19937_64 random_{1};
};

absl::Status Read(const std::string& json, pb::Message& message) {
  const auto binary = JsonToBinary(json, *message.GetDescriptor(), [] { return true; });
  EXPECT_TRUE(!binary.ok() || message.ParseFromString(*binary)) << json;
  return binary.status();
}

std::string Printed(const pb::Message& message, bool other_forms = false) {
  pb::util::JsonPrintOptions options;
  options.add_whitespace = other_forms;
  options.always_print_enums_as_ints = other_forms;
  options.preserve_proto_field_names = other_forms;
  std::string json;
  EXPECT_TRUE(pb::util::MessageToJsonString(message, &json, options).ok());
  return json;
}

void ExpectAgreement(const pb::Message& message) {
  const std::string expected = Printed(message);
  const std::unique_ptr<pb::Message> back(message.New());
  ASSERT_EQ(pb::util::JsonStringToMessage(WriteJson(message), back.get()).ToString(), "OK");
  EXPECT_EQ(Printed(*back), expected);
  for (const std::string& json : {expected, Printed(message, true), WriteJson(message)}) {
    back->Clear();
    ASSERT_EQ(Read(json, *back), absl::OkStatus()) << json;
    EXPECT_EQ(Printed(*back), expected);
  }
}

TEST(Json, AgreesWithTheLibraryOnEveryMessageOfTheApi) {
  const pb::ServiceDescriptor& service =
      *pb::DescriptorPool::generated_pool()->FindServiceByName("wend.v1.NavigationService");
  RandomFiller filler;
  for (int i = 0; i < service.method_count() * 10; ++i) {
    const pb::MethodDescriptor& method = *service.method(i / 10);
    for (const pb::Descriptor* type : {method.input_type(), method.output_type()}) {
      const std::unique_ptr<pb::Message> message(
          pb::MessageFactory::generated_factory()->GetPrototype(type)->New());
      filler.Fill(*message);
      ExpectAgreement(*message);
    }
  }
}

TEST(Json, AgreesWithTheLibraryOnALongListOfHalvesAndQuarters) {
  v1::TickResponse response;
  v1::Path& path = *response.add_paths();
  for (int quarters = -9; quarters < 20'000; ++quarters) {
    path.add_points(static_cast<float>(quarters) / 4);
  }
  EXPECT_EQ(WriteJson(response), Printed(response));
  ExpectAgreement(response);
}

// A later replica's description of a world may have such a field.
TEST(Json, LeavesOutFieldsThatItDoesNotKnow) {
  v1::ListWorldsResponse page;
  for (const char* name : {"a", "b"}) {
    v1::World& world = *page.add_worlds();
    world.set_name(name);
    v1::World::GetReflection()->MutableUnknownFields(&world)->AddVarint(99, 300);
  }
  EXPECT_EQ(WriteJson(page), R"({"worlds":[{"name":"a"},{"name":"b"}]})");
}

TEST(Json, TakesWhatScriptingLanguagesWrite) {
  v1::TickRequest tick;
  ASSERT_EQ(Read("\xEF\xBB\xBF"
                 R"({"leastVersion": 3.0, "stepSeconds": "0.5", "requestId": null, "edits": {},
                     "mover": {"areaCosts": []}, "commands": [{"agent": 1e3, "stop": []}]})",
                 tick),
            absl::OkStatus());
  EXPECT_EQ(nlohmann::json::parse(WriteJson(tick)), nlohmann::json::parse(R"({
      "leastVersion": "3", "stepSeconds": 0.5, "mover": {},
      "commands": [{"agent": "1000", "stop": {}}]})"));
}

template <typename Request>
void ExpectTheLibrarysVerdict(const std::string& json) {
  Request ours;
  Request theirs;
  const bool taken = pb::util::JsonStringToMessage(json, &theirs).ok();
  ASSERT_EQ(Read(json, ours).ok(), taken) << json;
  EXPECT_TRUE(!taken || Printed(ours) == Printed(theirs)) << json;
}

TEST(Json, AgreesWithTheLibraryOnAwkwardValues) {
  const std::vector<std::string> numbers = absl::StrSplit(
      "1|-1|1.0|1.5|1e3|1e39|1e999|-0.0|4294967296|9007199254740993|18446744073709551615|"
      "18446744073709551616|NaN|Infinity|-Infinity|inf|nan| 1|1 |+1|01||one",
      '|');
  for (const std::string& number : numbers) {
    ExpectTheLibrarysVerdict<v1::TickRequest>(R"({"stepSeconds": ")" + number + "\"}");
    ExpectTheLibrarysVerdict<v1::TickRequest>(R"({"leastVersion": ")" + number + "\"}");
  }
  for (const std::string code :
       {"", "YQ", "YQ=", "YQ==", "YR==", "Y Q==", "YQ..", "Y", "-_-_", "+/+/", "-_+/"}) {
    ExpectTheLibrarysVerdict<v1::File>(R"({"content": ")" + code + "\"}");
  }
  for (const std::string json :
       {R"({"leastVersion": "0x10"})", R"({"leastVersion": 9007199254740993})",
        R"({"reportAgents": "1"})", R"({"reportAgents": "99"})", R"({"reportAgents": 99})",
        R"({"paths": [{"allowPartial": "true"}]})", R"({"paths": [{"allowPartial": 1}]})",
        R"({"mover": {"areaCosts": {"mud": 1, "mud": 2}}})", R"({"world": "\ud800"})",
        R"({"commands": [{"stop": null, "remove": {}}]})", R"({"World": ""})", "null"}) {
    ExpectTheLibrarysVerdict<v1::TickRequest>(json);
  }
  ExpectTheLibrarysVerdict<v1::TickRequest>({"{}\0{}", 5});
}

TEST(Json, ARefusalNamesThePlaceAndTheCause) {
  const std::array<std::array<std::string, 2>, 16> cases = {{
      {"3", "must be an object"},
      {"[{}]", "must be an object"},
      {"{\n\"world\" 1}", "line 2"},
      {"{} {}", "not JSON"},
      {R"({"wrold": ""})", R"(wend.v1.TickRequest has no field "wrold")"},
      {R"({"paths": [{}, {"start": {"x": true}}]})", "paths[1].start.x: expected a value of type"},
      {R"({"paths": [{"start": [1, 2]}]})", "paths[0].start: expected an object"},
      {R"({"paths": [{}, null]})", "paths[1]: expected an object"},
      {R"({"paths": {"start": {}}})", "paths: expected a list"},
      {R"({"releases": [[1]]})", "releases[0]: expected a value of type uint64"},
      {R"({"leastVersion": -1})", "uint64"},
      {R"({"leastVersion": 1.5})", "uint64"},
      {R"({"stepSeconds": 1e39})", "float"},
      {R"({"reportAgents": "ALL"})", "a name from wend.v1.AgentReport"},
      {R"({"mover": {"areaCosts": {"mud": {}}}})", "mover.areaCosts: expected a value"},
      {R"({"commands": [{"stop": {}, "remove": {}}]})", "only one field of `command`"},
  }};
  for (const auto& [json, words] : cases) {
    v1::TickRequest tick;
    EXPECT_THAT(Read(json, tick).ToString(), HasSubstr(words)) << json;
  }
}

}  // namespace
}  // namespace wend
