#pragma once

#include "server/http/router.hpp"

namespace formic {

// A file compiled into the program, which a browser may keep until it changes. It is sent compressed if PATH.gz
// is there too. Throws Refusal if there is none.
Response embedded_response(const Request& request, const std::string& path);

// Serves the embedded web/NAME as /NAME, and web/index.html as /.
void add_web_page(Router& router);

}  // namespace formic
