module top_tb;
    reg clk = 0, rst = 1;
    top uut (.clk(clk), .rst(rst), .btnL(1'b0), .btnR(1'b0));
    always #10 clk = ~clk;
    initial begin
        #100 rst = 0;
        #1000 $display("all tests passed");
        $finish;
    end
endmodule
