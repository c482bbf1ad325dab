# Shared by the scripts here: where tools are installed, and how. Source it from the project's root.
# shellcheck shell=bash

tools=$PWD/.tools
# conda's compilers do not work in a folder whose path has a space.
[[ $tools != *' '* ]] || tools=${XDG_CACHE_HOME:-$HOME/.cache}/fcuda/tools

fail() {
  printf '%s\n' "$@" >&2
  exit 2
}

find_conda() { command -v micromamba || command -v mamba || command -v conda; }

# create_environment PREFIX FILE WHAT SIZE: does nothing if PREFIX was already made from the same FILE.
create_environment() {
  local prefix=$1 file=$2 what=$3 size=$4 conda
  cmp -s "$file" "$prefix/made-from.yml" && return
  conda=$(find_conda) || fail \
    "Installing $what needs micromamba, mamba or conda, and none is on PATH." \
    "micromamba is one file and needs no root: https://mamba.readthedocs.io, under Installation." \
    "Or install what docs/building.md lists, from your site's modules or packages."
  echo "Downloading $what ($size on disk) from conda-forge with ${conda##*/}, into $prefix."
  rm -rf "$prefix"
  CONDA_PKGS_DIRS=${CONDA_PKGS_DIRS:-$tools/packages} MAMBA_ROOT_PREFIX=$tools/mamba CONDA_REGISTER_ENVS=false \
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$conda" env create --quiet --prefix "$prefix" --file "$file" ||
    fail "${conda##*/} could not install $what."
  cp "$file" "$prefix/made-from.yml"
}

use_project_environment() {
  export PATH=$tools/env/bin:$PATH PKG_CONFIG_PATH=$tools/env/lib/pkgconfig:$tools/env/share/pkgconfig
  export CC=$tools/env/bin/gcc CXX=$tools/env/bin/g++
}
