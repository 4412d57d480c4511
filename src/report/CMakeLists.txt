smallptcl_layer(report USES campaign LIBRARIES nlohmann_json::nlohmann_json)
