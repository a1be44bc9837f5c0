/* Which pin +gamevpi.auto takes for what, as the line that it prints gives it. The runs have
 * checks, so that they make no trials. */
#include "fake_host.h"
#include "test.h"

static void wire_up(const char *plusargs, const char *pins)
{
    char *arguments = string_format("+gamevpi.auto +gamevpi.check_timing %s", plusargs);
    fake_begin(arguments);
    fake_module(NULL, "top", pins);
    fake_start();
    fake_end();
    free(arguments);
}

TEST(pins_are_known_by_the_names_that_people_give_them)
{
    static const char *const cases[][2] = {
        {"<clk <rst_n >hsync >vsync >rgb:12",
         "clk=clk reset=rst_n hsync=hsync vsync=vsync rgb=rgb reset_active=low"},
        {"<CLOCK_50 <KEY:4 >VGA_HS >VGA_VS >VGA_R:8 >VGA_G:8 >VGA_B:8 >LEDR:10 >LEDG:8",
         "clk=CLOCK_50 reset=KEY[0] hsync=VGA_HS vsync=VGA_VS r=VGA_R g=VGA_G b=VGA_B"},
        {"<CLK100MHZ <btnC >Hsync >Vsync >vgaRed:4 >vgaGreen:4 >vgaBlue:4",
         "reset=btnC hsync=Hsync vsync=Vsync r=vgaRed g=vgaGreen b=vgaBlue reset_active=high"},
        {"<i_Clk >o_VGA_HSync >o_VGA_VSync >o_VGA_Red_0 >o_VGA_Red_1 >o_VGA_Grn_0 >o_VGA_Grn_1 "
         ">o_VGA_Blu_1 >o_VGA_Blu_0",
         "r=o_VGA_Red_1,o_VGA_Red_0 g=o_VGA_Grn_1,o_VGA_Grn_0 b=o_VGA_Blu_1,o_VGA_Blu_0"},
        {"<clk <rst_n <ena <ui_in:8 >uo_out:8", "(uo_out is a Tiny VGA Pmod)"},
        {"<clk <rst_n <ena <ui_in:8 >uo_out:8", "set=ena=1,ui_in=0"},
        {"<pclk <reset >lcd_de >lcd_hs >lcd_vs >lcd_rgb:16",
         "vsync=lcd_vs de=lcd_de rgb=lcd_rgb format=rgb565"},
        {"<clk >de >dvi_de >vsync >dvi_vsync >dvi_r:4 >dvi_g:4 >dvi_b:4",
         "vsync=dvi_vsync de=dvi_de"},
        {"<clk >horzsync >vert_syn >rgb:3", "hsync=horzsync vsync=vert_syn"},
        {"<clk >h_sync_n >v_sync_n >color:8 >h_count:10", "hsync=h_sync_n vsync=v_sync_n"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        wire_up("", cases[i][0]);
        assert_contains(fake_output(), cases[i][1]);
    }
}

TEST(devices_are_known_by_their_pins_and_not_mistaken)
{
    static const char *const cases[][2] = {
        {">HEX0:8 >HEX1:8 >HEX2:8", "board: digits=HEX2,HEX1,HEX0\n"},
        {">seg:7 >dp >an:4", "board: digits=dp,seg anodes=an\n"},
        {">Anode_Activate:4 >LED_out:7", "board: digits=LED_out anodes=Anode_Activate\n"},
        {">seg_data:8 >seg_sel:6", "board: digits=seg_data anodes=seg_sel\n"},
        {"<PS2_CLK <PS2_DAT <PS2_CLK2 <PS2_DAT2", "board: keyboard=PS2_CLK,PS2_DAT\n"},
        {"<ps2c <ps2d >uart_rxd_out", "board: keyboard=ps2c,ps2d serial=uart_rxd_out\n"},
        {">latch >pulse <data", "board: pad=latch,pulse,data\n"},
        {"<ps2_mouse_clk <ps2_mouse_data >tx_busy >hdmi_tx_p >segment_addr:8 >an:4", NULL},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char *pins = string_format("<clk >hsync >vsync >rgb:3 %s", cases[i][0]);
        wire_up("", pins);
        if (cases[i][1])
            assert_contains(fake_output(), cases[i][1]);
        else
            assert_null(strstr(fake_output(), "board:"));
        free(pins);
    }
}

TEST(a_doubt_is_reported_with_the_plusarg_that_settles_it)
{
    static const char pins[] = "<clk >hs_a >hs_b >vsync >rgb:3";
    wire_up("", pins);
    assert_contains(fake_output(), "choose with +gamevpi.hsync= among: hs_a, hs_b");
    wire_up("+gamevpi.hsync=hs_b", pins);
    assert_contains(fake_output(), "driving top: clk=clk reset=none hsync=hs_b");
    wire_up("+gamevpi.hsync=rgb", pins);
    assert_contains(fake_output(), "+gamevpi.hsync=rgb: the design has no signal of that name");
    wire_up("", "<clk >hsync >vsync >leds:8");
    assert_contains(fake_output(), "name its colour with +gamevpi.rgb=");
}

TEST(video_behind_serial_pins_is_found_where_it_enters_the_encoder)
{
    fake_begin("+gamevpi.auto +gamevpi.check_timing");
    handle_t top = fake_module(NULL, "top", "<clk_25 >tmds_p:3 >tmds_n:3 clk_pix");
    fake_module(top, "dvi", "<clk_pix <clk_x5 <de <hs <vs <red:8 <green:8 <blue:8 >tmds:3");
    fake_start();
    fake_end();
    assert_contains(fake_output(), "de=dvi.de r=dvi.red g=dvi.green b=dvi.blue");
    assert_contains(fake_output(), "pixel_clock=dvi.clk_pix");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pins_are_known_by_the_names_that_people_give_them),
        cmocka_unit_test(devices_are_known_by_their_pins_and_not_mistaken),
        cmocka_unit_test(a_doubt_is_reported_with_the_plusarg_that_settles_it),
        cmocka_unit_test(video_behind_serial_pins_is_found_where_it_enters_the_encoder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
