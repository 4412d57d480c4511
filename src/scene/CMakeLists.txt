smallptcl_layer(scene USES core LIBRARIES PkgConfig::toml)
