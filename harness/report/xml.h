#pragma once

#include <initializer_list>
#include <pugixml.hpp>
#include <sstream>
#include <string>
#include <utility>

#include "report/document.h"

namespace fcuda {

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

// The library escapes the text and the values.
inline pugi::xml_node add_element(pugi::xml_node parent, const std::string& name, Attributes attributes = {},
                                  const std::string& text = "") {
  pugi::xml_node element = parent.append_child(name.c_str());
  for (const auto& [key, value] : attributes) element.append_attribute(key) = value.c_str();
  if (!text.empty()) element.text() = text.c_str();
  return element;
}

inline std::string xml_text(const pugi::xml_document& document, unsigned flags = pugi::format_default) {
  std::ostringstream text;
  document.save(text, "", flags);
  return text.str();
}

void draw_plot(pugi::xml_node parent, const Plot& plot);

}  // namespace fcuda
