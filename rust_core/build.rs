//! Stops a checkout without symlinks, whose wheel would silently lack the Python code.

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    assert!(
        std::path::Path::new("python/starledger/domain").is_dir(),
        "this checkout has no symlinks: clone with git -c core.symlinks=true"
    );
}
