//! This module presents on a GPU. `pixels` holds the surface and the frame; it cannot scale pixels
//! that are not square, so `scaler.wgsl` does.

use std::sync::{Arc, OnceLock};

use pixels::{
    Pixels, PixelsBuilder, SurfaceTexture,
    wgpu::{self, util::DeviceExt},
};
use winit::window::Window;

use super::{error::attempt, layout::Layout, retry_limit::RetryLimit, scaler::Tap};
use crate::pc::monitor::Frame;

/// This is not sRGB, so that the shader's values reach the screen as they are.
const SURFACE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;
/// OpenGL is left out: it may lack storage buffers.
const BACKENDS: wgpu::Backends = wgpu::Backends::PRIMARY;

/// Returns false where there is surely no GPU. Loading the drivers to ask costs about 100 MiB.
pub fn may_exist() -> bool {
    let is_renderer =
        |entry: std::fs::DirEntry| entry.file_name().to_string_lossy().starts_with("renderD");
    !cfg!(target_os = "linux")
        || std::fs::read_dir("/dev/dri").is_ok_and(|entries| entries.flatten().any(is_renderer))
        || std::path::Path::new("/dev/nvidiactl").exists()
}

/// Finds a GPU that is not the CPU in disguise, which is slow. While the result lives, its driver
/// stays loaded and `Gpu::new` is quick.
pub fn search() -> Option<wgpu::Adapter> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: BACKENDS,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    pollster::block_on(instance.request_adapter(&adapter_options())).ok().filter(is_real)
}

fn adapter_options() -> wgpu::RequestAdapterOptions<'static, 'static> {
    wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::LowPower,
        ..Default::default()
    }
}

fn is_real(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type != wgpu::DeviceType::Cpu
}

/// After a fault, the `Gpu` is of no more use.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GpuFault {
    /// A new `Gpu` may well work: this happens when the window is resized during a frame.
    #[error("the window gave no image to draw in")]
    Stalled,
    #[error("{0}")]
    Failed(String),
}

pub struct Gpu {
    pixels: Pixels<'static>,
    pipeline: wgpu::RenderPipeline,
    bound: Option<(Layout, wgpu::BindGroup)>,
    /// This is the first fault. Without a handler that keeps it, wgpu would panic.
    fault: Arc<OnceLock<GpuFault>>,
}

impl Gpu {
    pub fn new(window: &Arc<Window>) -> Result<Self, pixels::Error> {
        let size = window.inner_size();
        let surface = SurfaceTexture::new(size.width.max(1), size.height.max(1), window.clone());
        let mut pixels = PixelsBuilder::new(1, 1, surface)
            .wgpu_backend(BACKENDS)
            .request_adapter_options(adapter_options())
            .texture_format(wgpu::TextureFormat::Rgba8Unorm)
            .surface_texture_format(SURFACE_FORMAT)
            .build()?;
        if let Some(mode) = mode_without_waiting(&pixels) {
            pixels.set_present_mode(mode);
        }
        let fault = Arc::new(OnceLock::new());
        let reported = fault.clone();
        pixels.device().on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            reported.get_or_init(|| GpuFault::Failed(error.to_string()));
        }));
        Ok(Self { pipeline: pipeline(pixels.device()), pixels, bound: None, fault })
    }

    /// Returns whether it is a real GPU, and presents without waiting for the monitor.
    pub fn beats_software(&self) -> bool {
        is_real(self.pixels.adapter()) && mode_without_waiting(&self.pixels).is_some()
    }

    /// While the result lives, the driver stays loaded and another `Gpu::new` is quick.
    pub fn adapter(&self) -> wgpu::Adapter {
        self.pixels.adapter().clone()
    }

    pub fn present(&mut self, frame: &Frame, layout: Layout) -> Result<(), GpuFault> {
        let drawn = attempt(|| self.draw(frame, layout));
        match self.fault.get() {
            Some(fault) => Err(fault.clone()),
            None => drawn.map_err(|fault| GpuFault::Failed(fault.0)),
        }
    }

    fn draw(&mut self, frame: &Frame, layout: Layout) -> Result<(), pixels::Error> {
        let bindings = match self.bound.take() {
            Some((bound, bindings)) if bound == layout => bindings,
            _ => self.bind(layout)?,
        };
        let texels = self.pixels.frame_mut().as_chunks_mut::<4>().0;
        for (texel, value) in texels.iter_mut().zip(&frame.pixels) {
            let [red, green, blue] = frame.colors[usize::from(*value)];
            *texel = [red, green, blue, u8::MAX];
        }
        let retry_limit = RetryLimit::new(&self.pixels);
        let rendered = self.pixels.render_with(|encoder, view, _| {
            retry_limit.lift();
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations::default(),
                })],
                ..Default::default()
            });
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &bindings, &[]);
            pass.draw(0..3, 0..1);
            Ok(())
        });
        self.bound = Some((layout, bindings));
        if retry_limit.was_reached() {
            self.fault.get_or_init(|| GpuFault::Stalled);
        }
        rendered
    }

    fn bind(&mut self, layout: Layout) -> Result<wgpu::BindGroup, pixels::TextureError> {
        let Layout { window, source, picture } = layout;
        self.pixels.resize_surface(window.width, window.height)?;
        self.pixels.resize_buffer(source.width, source.height)?;
        let device = self.pixels.device();
        let taps = |length: u32, margin: i32, from: u32, to: u32| {
            let mut taps = vec![[0; 4]; length as usize];
            for (entry, tap) in taps.iter_mut().skip(margin as usize).zip(Tap::all(from, to)) {
                *entry = [tap.first, tap.lifts()[0], tap.lifts()[1], 1].map(u32::from);
            }
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents: bytemuck::cast_slice(&taps),
                usage: wgpu::BufferUsages::STORAGE,
            })
        };
        let frame = self.pixels.texture().create_view(&Default::default());
        let columns = taps(window.width, picture.top_left.x, source.width, picture.size.width);
        let rows = taps(window.height, picture.top_left.y, source.height, picture.size.height);
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        Ok(device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[
                entry(0, wgpu::BindingResource::TextureView(&frame)),
                entry(1, columns.as_entire_binding()),
                entry(2, rows.as_entire_binding()),
            ],
        }))
    }
}

/// Waiting for the monitor's refresh would stall the line, and for long while the window is hidden.
/// Mailbox does not tear, but Metal and some Vulkan drivers lack it.
fn mode_without_waiting(pixels: &Pixels) -> Option<wgpu::PresentMode> {
    let offered = &pixels.context().surface_capabilities.present_modes;
    let wanted = [wgpu::PresentMode::Mailbox, wgpu::PresentMode::Immediate];
    wanted.into_iter().find(|mode| offered.contains(mode))
}

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("scaler.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(SURFACE_FORMAT.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
