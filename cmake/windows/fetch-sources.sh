#!/usr/bin/env bash
# fetch-sources.sh FOLDER PACKAGE...
#
# Unpacks Debian's source packages as FOLDER/PACKAGE. They come from the repositories that the system
# uses, and apt checks their signatures. Its lists are kept apart, so this needs no root.
set -euo pipefail
shopt -s nullglob

folder=$(realpath -m "$1")
work=$folder/apt
rm -rf "$work"
mkdir -p "$work"/{sources,lists/partial}
trap 'rm -rf "$work"' EXIT
cd "$work"

list='' parts='' number=0
eval "$(apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
for file in "$list" "$parts"/*.{list,sources}; do
  [[ -r $file ]] || continue
  number=$((number + 1))
  sed -E '/^\s*deb-src\s/d; s/^\s*deb\s/deb-src /; s/^Types:.*/Types: deb-src/I' "$file" \
    > "sources/$number.${file##*.}"
done
cat > apt.conf << END
Dir::Etc::SourceList "/dev/null";
Dir::Etc::SourceParts "$work/sources";
Dir::State::Lists "$work/lists";
Dir::Cache "$work";
APT::Sandbox::User "$(id -un)";
#clear APT::Update;
END

# One repository that has no sources fails the update, and may well not be one that we need.
apt-get -c apt.conf -qq update || true
for package in "${@:2}"; do
  apt-get -c apt.conf -qq source --download-only --only-source "$package" > /dev/null
  # apt has checked the files against the signed lists, and the uploader's key is seldom installed.
  dpkg-source -q --no-check --no-copy --extract "$package"_*.dsc "$package"
  rm -rf "${folder:?}/$package"
  mv "$package" "$folder"
done
