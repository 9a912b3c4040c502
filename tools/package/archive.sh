# shellcheck shell=bash disable=SC2034,SC2154
# The archive's name, which is also that of its one folder.

archive_name=veer-$version-linux-$(uname -m)
archive=$dist/$archive_name.tar.gz
