# The jobs in examples/. Each checks its own result, and leaves its files in target/examples.
examples=$PWD/examples
need_release_build -p voxel-world
need_wheel
need_packages libegl-dev libegl-mesa0 libgl-dev libgl1-mesa-dri
need_python examples/requirements.txt
rm -rf target/examples
mkdir -p target/examples
cd target/examples
"$RELEASE/voxel-world"
PATH=$RELEASE:$PATH "$examples/material/make"
python "$examples/material/check.py"
python "$examples/island/island.py"
PATH=$RELEASE:$PATH "$examples/continent/make"
python "$examples/continent/check_export.py"
